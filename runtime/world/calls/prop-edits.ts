/** The edits that only E2 makes. `Call.EditBody` names them by a word, in place of an `Edit`. */
import type { BodySettings } from "../../../engine/body/body";
import type { Collider, CompoundShape } from "../../../engine/geometry/compound-shape";
import { type CollisionFilter, DEFAULT_FILTER } from "../../../engine/geometry/filter";
import { diagonal } from "../../../engine/math/tensor";
import { clamp, METRES_PER_UNIT } from "../../../engine/math/units";
import { isFiniteVector, scale, vec3 } from "../../../engine/math/vec3";
import type { Run } from "../../chip/run";
import { HostCallError } from "../../sandbox/fault";
import type { Arguments } from "../../sandbox/sandbox";
import { textAt, vectorAt } from "./crossing";

/** It meets the ground, and no body. */
export const WORLD_ONLY: CollisionFilter = { layers: [], mask: ["world"] };

/** The moments of a kilogram that the solver can work with, in unit², and how far apart they may be. */
const LEAST_MOMENT = 0.01;
const MOST_MOMENT = 1e8;
const MOMENT_SPREAD = 1e4;

const withPieces = (form: CompoundShape, change: Partial<Collider>): CompoundShape => ({
  ...form,
  colliders: form.colliders.map((piece) => ({ ...piece, ...change })),
});

function withInertia({ shape: form, mass }: BodySettings, args: Arguments): CompoundShape {
  const given = vectorAt(args, 3);
  if (!isFiniteVector(given)) throw new HostCallError("An inertia is three finite numbers");
  const { x, y, z } = scale(given, 1 / (mass * METRES_PER_UNIT * METRES_PER_UNIT));
  const most = clamp(Math.max(x, y, z), LEAST_MOMENT, MOST_MOMENT);
  const tamed = (moment: number): number => clamp(moment, Math.max(LEAST_MOMENT, most / MOMENT_SPREAD), most);
  return { ...form, inertia: diagonal(vec3(tamed(x), tamed(y), tamed(z))) };
}

export function propEdit(run: Run, settings: BodySettings, kind: string, args: Arguments): Partial<BodySettings> {
  const { shape: form } = settings;
  if (kind === "inertia") return { shape: withInertia(settings, args) };
  if (kind === "buoyancy") {
    const ratio = args.number(3);
    if (!(ratio >= 0 && ratio <= 1)) throw new HostCallError("A buoyancy is a number from 0 to 1");
    return { buoyancy: "volume", waterDensityScale: ratio };
  }
  if (kind === "material") {
    const name = textAt(args, 3);
    const material = run.world.settings.materials.get(name);
    if (!material) throw new HostCallError(`There is no material ${JSON.stringify(name.slice(0, 64))}`);
    return { material, shape: withPieces(form, { material }) };
  }
  if (kind !== "worldOnly") throw new HostCallError("There is no such edit");
  if (form.colliders.some(({ filter }) => filter !== DEFAULT_FILTER && filter !== WORLD_ONLY))
    throw new HostCallError("The scene has chosen this body's collision layers");
  return { shape: withPieces(form, { filter: args.number(3) ? WORLD_ONLY : DEFAULT_FILTER }) };
}
