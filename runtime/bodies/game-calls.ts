import type { Bounds } from "../../engine/math/bounds";
import { pack } from "../../engine/math/packed";
import { poseToLocal } from "../../engine/math/pose";
import { addTensors, diagonalOf, inertiaAboutOrigin, scaleTensor } from "../../engine/math/tensor";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { METRES_PER_UNIT } from "../../engine/math/units";
import { add, addScaled, sub, toTriple, vec3, ZERO } from "../../engine/math/vec3";
import { defineCall, type HostCall } from "../chip/call";
import { type BodyGeometryInfo, type BodyPhysicsInfo, type JointInfo, Slot, type WorldInfo } from "../protocol/index";
import { PHYSICS_CALLS } from "./calls";
import type { GameBody } from "./checked-physics";
import type { GameDraft } from "./game-draft";
import { anyBody } from "./params";

const FUEL = { base: 500, perMeasured: 300 };

/** A game's joints have no names or types. */
const JOINT_TYPE = "joint";

const BODY_QUERY = { fuel: FUEL.base, params: [anyBody], returns: "json" } as const;

/** The uniform box that has the body's mass and moments. Such a box has I_x = m·(y² + z²)/12. */
function equivalentBox({ mass, inertia, massCenter }: GameBody): Bounds {
  const { x, y, z } = diagonalOf(inertia);
  const halfSide = (sum: number): number => (mass > 0 ? Math.sqrt(Math.max(0, (1.5 * sum) / mass)) : 0);
  const half = vec3(halfSide(y + z - x), halfSide(x + z - y), halfSide(x + y - z));
  return [sub(massCenter, half), add(massCenter, half)];
}

function membersOf(draft: GameDraft, id: number): number[] {
  const members = draft.contraptionOf(id);
  draft.run.charge(members.length * FUEL.perMeasured);
  return members;
}

/** Writes the mass, the mass centre, and the inertia about that centre in the body's axes, to the shared slots. */
function measureContraption(draft: GameDraft, id: number): void {
  const frame = draft.peekMotion(id);
  const parts = membersOf(draft, id)
    .map((member) => ({ ...draft.bodyOf(member), motion: draft.peekMotion(member) }))
    .filter(({ mass }) => mass > 0);
  const total = parts.reduce((sum, { mass }) => sum + mass, 0);
  const pos = parts.reduce(
    (sum, { mass, motion }) => addScaled(sum, sub(motion.pos, frame.pos), mass / total),
    frame.pos,
  );
  const tensor = parts
    .map(({ mass, inertia, motion }) => {
      const local = poseToLocal({ pos, rot: frame.rot }, motion);
      return inertiaAboutOrigin(mass, scaleTensor(inertia, 1 / mass), local.pos, local.rot);
    })
    .reduce(addTensors, [ZERO, ZERO, ZERO]);
  const { shared } = draft.run.sandbox;
  shared[Slot.TotalMass] = total;
  const rows = [pos, ...scaleTensor(tensor, METRES_PER_UNIT * METRES_PER_UNIT)];
  for (const [i, row] of rows.entries()) pack(shared, Slot.Result + 3 * i, row);
}

/**
 * The calls that a game's physics can answer. Besides `PHYSICS_CALLS`, these are second implementations of calls in
 * runtime/world/calls/. The build takes a call's id and stub from its exported object, so this one is behind a function.
 */
export const gameCalls = (): Record<string, HostCall<GameDraft>> => ({
  ...PHYSICS_CALLS,

  describeGeometry: defineCall({
    ...BODY_QUERY,
    handle(draft: GameDraft, id: number): BodyGeometryInfo {
      const body = draft.bodyOf(id);
      const [min, max] = draft.physics.bounds(body) ?? equivalentBox(body);
      const { x, y, z } = sub(max, min);
      return {
        className: "prop_physics",
        isOwned: body.owner === draft.run.chip.settings.owner,
        min: toTriple(min),
        max: toTriple(max),
        volume: x * y * z,
        area: 2 * (x * y + y * z + z * x),
        maxHealth: 0,
      };
    },
  }),

  describePhysics: defineCall({
    ...BODY_QUERY,
    handle(draft: GameDraft, id: number): BodyPhysicsInfo {
      const joined = draft.joinedTo(id);
      draft.run.charge(joined.length * FUEL.perMeasured);
      const joints = joined.map((other): [string, number, boolean] => [JOINT_TYPE, other, id < other]);
      return { gravity: true, drag: false, solid: true, worldOnly: false, held: false, joints };
    },
  }),

  describeWorld: defineCall({
    fuel: FUEL.base,
    params: [],
    returns: "json",
    handle({ physics }: GameDraft): WorldInfo {
      const { speedLimit, spinLimit } = physics.limits();
      return { airDensity: 0, speedLimit, spinLimit: spinLimit * DEGREES_PER_RADIAN, spawnsLeft: 0 };
    },
  }),

  measureContraption: defineCall({ fuel: FUEL.base, params: [anyBody], handle: measureContraption }),

  listContraptionBodies: defineCall({ ...BODY_QUERY, handle: membersOf }),

  listContraptionJoints: defineCall({
    ...BODY_QUERY,
    handle(draft: GameDraft, id: number): JointInfo[] {
      const joints = membersOf(draft, id).flatMap((a) =>
        draft.joinedTo(a).flatMap((b): JointInfo[] => (a < b ? [["", JOINT_TYPE, a, b]] : [])),
      );
      draft.run.charge(joints.length * FUEL.perMeasured);
      return joints;
    },
  }),
});
