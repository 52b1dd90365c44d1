/** What E2 asks of bodies and the world, and the script API does not. */
import { waterAt } from "../../../engine/fluids/volumes";
import { areaOf, boxAround } from "../../../engine/geometry/extent";
import { volume } from "../../../engine/geometry/shape";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { add, toTriple } from "../../../engine/math/vec3";
import { fullHealth } from "../../../engine/traits";
import type { BodyMeasures, BodyStanding, WorldMeasures } from "../../e2/library/measure-types";
import type { Arguments } from "../../sandbox/sandbox";
import { MOST } from "../../scene/parse";
import { PRICE } from "../quota";
import type { Run } from "../run";
import { vectorAt } from "./crossing";
import { spawnedBy } from "./edits";
import { WORLD_ONLY } from "./prop-edits";

/** By the type of the part that a body belongs to. */
const CLASSES: Record<string, string> = {
  player: "player",
  balloon: "gmod_balloon",
  bouncyBall: "sent_ball",
  hoverball: "gmod_hoverball",
  wheel: "gmod_wheel",
};

export const PLAIN_CLASS = "prop_physics";

/** Joints that are a player's hold on a body. */
const HOLDS = ["physgun", "gravityGun"];

export function classOf({ world }: Run, name: string): string {
  return CLASSES[world.devices.named(name)?.setup.typeName ?? ""] ?? PLAIN_CLASS;
}

function measuresOf(run: Run, id: number): BodyMeasures {
  const { settings } = run.body(id);
  const { pieces, centre } = settings.form;
  run.sandbox.charge(pieces.length * PRICE.surveyPerBody);
  const [min, max] = boxAround(pieces).map((corner) => toTriple(add(corner, centre)));
  return {
    className: classOf(run, settings.name),
    mine: settings.owner === run.chip.settings.owner,
    min,
    max,
    volume: pieces.reduce((sum, { shape }) => sum + volume(shape), 0),
    area: pieces.reduce((sum, { shape }) => sum + areaOf(shape), 0),
    color: pieces[0].color,
    maxHealth: fullHealth(settings) ?? 0,
  };
}

function standingOf(run: Run, id: number): BodyStanding {
  const { gravity, drag, collide, form } = run.body(id).settings;
  const body = run.world.body(id);
  const devices = body?.devices ?? [];
  run.sandbox.charge(devices.length * PRICE.findPerBody);
  const joints = devices.filter(({ setup, broken }) => setup.kind === "joint" && !broken);
  return {
    gravity: Boolean(gravity),
    drag: drag !== false,
    solid: collide !== false,
    worldOnly: form.pieces[0].filter === WORLD_ONLY,
    held: joints.some(({ setup }) => HOLDS.includes(setup.typeName)),
    joints: joints
      .filter(({ setup }) => !HOLDS.includes(setup.typeName))
      .map(({ setup, a, b }) => [setup.typeName, (a === body ? b : a)?.id ?? 0, a === body]),
  };
}

function worldMeasures(run: Run): WorldMeasures {
  const { world, chip, changes } = run;
  const { airDensity, speedLimit, spinLimit } = world.settings;
  const spawned = spawnedBy(run).length;
  run.sandbox.charge(spawned * PRICE.perFilteredBody);
  const room = Math.min(chip.settings.quota.bodies - spawned, MOST.bodies - world.bodyCount - changes.spawned.length);
  return { airDensity, speedLimit, spinLimit: spinLimit * DEGREES_PER_RADIAN, room };
}

function contentsAt({ world, sandbox }: Run, args: Arguments): string {
  const point = vectorAt(args, 3);
  sandbox.charge(world.settings.water.length * PRICE.perFilteredBody);
  if (world.ground && point.z < 0) return "solid";
  return waterAt(world.settings.water, point, 0) ? "water" : "empty";
}

/** (body or 0, topic), as `measure-types.ts` describes. */
export function measureBody(run: Run, args: Arguments): string {
  run.sandbox.charge(PRICE.survey);
  const [id, topic] = [args.number(1), args.text(2)];
  if (id === 0) return topic === "contents" ? contentsAt(run, args) : JSON.stringify(worldMeasures(run));
  return JSON.stringify(topic === "state" ? standingOf(run, id) : measuresOf(run, id));
}
