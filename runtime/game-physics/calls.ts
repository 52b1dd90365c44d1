import type { Bounds } from "../../engine/math/bounds";
import { diagonalOf, scaleTensor } from "../../engine/math/tensor";
import { DEGREES_PER_RADIAN } from "../../engine/math/trig";
import { add, sub, toTriple, vec3 } from "../../engine/math/vec3";
import { PHYSICS_CALLS } from "../bodies/calls";
import { writeContraptionMass } from "../bodies/contraption-mass";
import { anyBody } from "../bodies/params";
import { defineCall, type HostCall } from "../chip/call";
import type { BodyGeometryInfo, BodyPhysicsInfo, JointInfo, WorldInfo } from "../protocol/index";
import type { GameBody } from "./checked-physics";
import type { GameDraft } from "./draft";
import { MIN_MASS } from "./push-sum";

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

function measureContraption(draft: GameDraft, id: number): void {
  const members = membersOf(draft, id).flatMap((member) => {
    const { mass, inertia } = draft.bodyOf(member);
    return mass > MIN_MASS
      ? { mass, inertiaPerKilogram: scaleTensor(inertia, 1 / mass), pose: draft.peekMotion(member) }
      : [];
  });
  writeContraptionMass(draft.run.sandbox.shared, draft.peekMotion(id), members);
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
      const [min, max] = draft.boundsOf(id) ?? equivalentBox(body);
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
