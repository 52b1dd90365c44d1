/** What E2 asks of bodies and the world, and the script API does not. */

import { fullHealth } from "../../../engine/body/traits";
import { waterAt } from "../../../engine/fluids/volumes";
import { boundsOfColliders, surfaceAreaOf } from "../../../engine/geometry/extent";
import { volume } from "../../../engine/geometry/shape";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { add, toTriple } from "../../../engine/math/vec3";
import { PRICE } from "../../chip/quota";
import type { Run } from "../../chip/run";
import type { BodyGeometryInfo, BodyPhysicsInfo, WorldInfo } from "../../protocol/measure-types";
import type { Arguments } from "../../sandbox/sandbox";
import { MAX_COUNTS } from "../../scene/parse";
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

function measuresOf(run: Run, id: number): BodyGeometryInfo {
  const { settings } = run.body(id);
  const { colliders: pieces, centreOfMass: centre } = settings.shape;
  run.sandbox.charge(pieces.length * PRICE.surveyPerBody);
  const [min, max] = boundsOfColliders(pieces).map((corner) => toTriple(add(corner, centre)));
  return {
    className: classOf(run, settings.name),
    isOwned: settings.owner === run.chip.settings.owner,
    min,
    max,
    volume: pieces.reduce((sum, { shape }) => sum + volume(shape), 0),
    area: pieces.reduce((sum, { shape }) => sum + surfaceAreaOf(shape), 0),
    color: pieces[0].color,
    maxHealth: fullHealth(settings) ?? 0,
  };
}

function standingOf(run: Run, id: number): BodyPhysicsInfo {
  const { gravity, drag, collide, shape: form } = run.body(id).settings;
  const body = run.world.body(id);
  const devices = body?.devices ?? [];
  run.sandbox.charge(devices.length * PRICE.findPerBody);
  const joints = devices.filter(({ setup, broken }) => setup.kind === "joint" && !broken);
  return {
    gravity: Boolean(gravity),
    drag: drag !== false,
    solid: collide !== false,
    worldOnly: form.colliders[0].filter === WORLD_ONLY,
    held: joints.some(({ setup }) => HOLDS.includes(setup.typeName)),
    joints: joints
      .filter(({ setup }) => !HOLDS.includes(setup.typeName))
      .map(({ setup, a, b }) => [setup.typeName, (a === body ? b : a)?.id ?? 0, a === body]),
  };
}

function worldMeasures(run: Run): WorldInfo {
  const { world, chip, changes } = run;
  const { airDensity, speedLimit, spinLimit } = world.settings;
  const spawned = spawnedBy(run).length;
  run.sandbox.charge(spawned * PRICE.perFilteredBody);
  const room = Math.min(
    chip.settings.quota.bodies - spawned,
    MAX_COUNTS.bodies - world.bodyCount - changes.spawned.length,
  );
  return { airDensity, speedLimit, spinLimit: spinLimit * DEGREES_PER_RADIAN, spawnsLeft: room };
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
