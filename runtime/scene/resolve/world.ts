import type { Water, WindArea } from "../../../engine/fluids/volumes";
import { RADIANS_PER_DEGREE } from "../../../engine/math/trig";
import { fromTriple, vec3 } from "../../../engine/math/vec3";
import type { WorldSettings } from "../../../engine/world/settings";
import { InputError } from "../../text/errors";
import type { JsonDocument } from "../../text/json-document";
import type { Scene } from "../schema/scene";
import { materialNamed, resolveMaterials, type SceneFile } from "./materials";

const UNBOUNDED = Number.POSITIVE_INFINITY;

function checkCorners(min: readonly number[], max: readonly number[]): void {
  if (min.some((low, i) => low >= max[i]))
    throw new InputError('Each number of "min" must be less than that of "max".');
}

function resolveWater({ level, min, max, depth = UNBOUNDED, flow, ...rest }: Scene["world"]["water"][number]): Water {
  if (!min !== !max) throw new InputError('Give both "min" and "max", or neither.');
  if (rest.normal.z < 0.1) throw new InputError('The "normal" must point upwards.');
  const [low, high] = [min ?? [-UNBOUNDED, -UNBOUNDED], max ?? [UNBOUNDED, UNBOUNDED]];
  checkCorners(low, high);
  return {
    ...rest,
    surface: min ? vec3((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, level) : vec3(0, 0, level),
    bounds: [vec3(low[0], low[1], level - depth), vec3(high[0], high[1], UNBOUNDED)],
    flow: fromTriple(flow),
  };
}

function resolveWindArea({ min, max, wind }: Scene["world"]["windAreas"][number]): WindArea {
  checkCorners(Object.values(min), Object.values(max));
  return { bounds: [min, max], wind: fromTriple(wind) };
}

/** The engine's settings for a scene. Throws `SceneError`. */
export function resolveWorld(
  scene: Scene,
  document: JsonDocument,
  prefabFiles: readonly SceneFile[] = [],
): WorldSettings {
  const { ground, sleep, water, windAreas, wind, spinLimit, quota, disable, frictionTable, ...unchanged } = scene.world;
  const materials = resolveMaterials({ scene, document }, prefabFiles);
  const groundName = ground === true ? "concrete" : ground;
  return {
    ...unchanged,
    materials,
    ground:
      groundName === false
        ? undefined
        : document.withLocation(["world", "ground"], () => materialNamed(materials, groundName)),
    spinLimit: spinLimit * RADIANS_PER_DEGREE,
    sleep: sleep ? { ...sleep, spin: sleep.spin * RADIANS_PER_DEGREE } : undefined,
    wind: fromTriple(wind),
    water: water.map((entry, i) => document.withLocation(["world", "water", i], () => resolveWater(entry))),
    windAreas: windAreas.map((entry, i) =>
      document.withLocation(["world", "windAreas", i], () => resolveWindArea(entry)),
    ),
  };
}
