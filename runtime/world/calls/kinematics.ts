/** Calls for inverse kinematics. The guest keeps a chain's description and its last solution, so the host has no state. */
import type { Body } from "../../../engine/body/body";
import type { Device } from "../../../engine/device/device";
import { reachableBodies } from "../../../engine/device/graph";
import { coordinateOf, limitsOf, positionOf } from "../../../engine/joints/coordinate";
import { toWorld } from "../../../engine/math/pose";
import { normalizeInPlace, type Quat, quat } from "../../../engine/math/quat";
import { MAX_COORDINATE } from "../../../engine/math/units";
import { maxAbs, scale, type Vec3 } from "../../../engine/math/vec3";
import { anyBody } from "../../bodies/params";
import { defineCall } from "../../chip/call";
import { type CallParam, numberList, refine, rest, text, vector } from "../../chip/params";
import { HostCallError } from "../../sandbox/fault";
import { quote } from "../../text/suggestions";
import type { WorldDraft } from "../draft/draft";
import { QUERY_FUEL } from "../draft/prices";
import { type ChainJoint, MAX_CHAIN_JOINTS, type Solution, solveChain } from "../kinematics/inverse-kinematics";
import { requireOwnJoint, wrongTypeError } from "./named-joints";

/** The fuel for measuring one joint, and for one step of the search: a fixed part, and a part for each joint. */
const JOINT_FUEL = 300;
const STEP_FUEL = { base: 200, perJoint: 100 };

/** The joints' names, separated by commas. */
const chainJoints: CallParam<Device[], WorldDraft> = refine(text, (list, draft: WorldDraft) => {
  const names = list.split(",", MAX_CHAIN_JOINTS + 1);
  if (list === "" || names.length > MAX_CHAIN_JOINTS)
    throw new HostCallError(`A chain has 1 to ${MAX_CHAIN_JOINTS} joints`);
  draft.run.charge(names.length * JOINT_FUEL);
  return names.map((name, i) => {
    const joint = requireOwnJoint(name, draft);
    if (!joint.type.coordinate) throw wrongTypeError(joint, "it cannot be in a chain. Only a hinge or a slider can");
    if (names.indexOf(name) < i) throw new HostCallError(`The joint ${quote(name)} is in the chain twice`);
    return joint;
  });
});

const endBody: CallParam<Body, WorldDraft> = refine(anyBody, (id, { world }: WorldDraft) => {
  const body = world.body(id);
  if (!body) throw new HostCallError("A chain cannot end at a body that this run has spawned");
  return body;
});

const point = (subject: string): CallParam<Vec3> =>
  refine(vector, (value) => {
    if (maxAbs(value) <= MAX_COORDINATE) return value;
    throw new HostCallError(`${subject} must be finite, and within ±${MAX_COORDINATE} units`);
  });

/** A quaternion's four components, or no arguments. */
const orientation: CallParam<Quat | undefined> = refine(rest, ({ args, start }) => {
  if (args.count <= start) return undefined;
  const [w, x, y, z] = [0, 1, 2, 3].map((i) => args.number(start + i));
  const squared = w * w + x * x + y * y + z * z;
  if (!(squared > 1e-12 && squared < 1e12)) throw new HostCallError("The orientation must be finite, and not zero");
  return normalizeInPlace(quat(w, x, y, z));
});

/** For each joint, 1 if its body `a` is on the side of `end`, and otherwise −1. Walks from `end` towards the base. */
function directionsOf({ run }: WorldDraft, joints: readonly Device[], end: Body): number[] {
  const isInLink = (device: Device): boolean => {
    run.charge(QUERY_FUEL.perFiltered);
    return !device.broken && device.holds !== undefined && !joints.includes(device);
  };
  const directions: number[] = [];
  let [body, follower]: [Body | undefined, string] = [end, `the body ${quote(end.name)}`];
  for (const { name, a, b } of joints.toReversed()) {
    const link: ReadonlySet<Body | undefined> = body ? reachableBodies(body, isInLink) : new Set();
    if (link.has(a) && link.has(b))
      throw new HostCallError(`The joint ${quote(name)} is in a closed loop of joints, so it cannot be in a chain`);
    if (!link.has(a) && !link.has(b))
      throw new HostCallError(
        `The joint ${quote(name)} does not lead to ${follower}. List the joints in order, from the base to the end`,
      );
    directions.unshift(link.has(a) ? 1 : -1);
    [body, follower] = [link.has(a) ? b : a, `the joint ${quote(name)}`];
  }
  return directions;
}

function measure(joint: Device, direction: number): ChainJoint {
  const { name, sign, wraps } = coordinateOf(joint);
  const [min, max] = limitsOf(joint);
  return {
    isSlider: name === "length",
    anchor: joint.endA.pos,
    axis: scale(joint.axis, direction < 0 ? -sign : sign),
    position: wraps ? positionOf(joint, min > -Infinity ? (min + max) / 2 : 0) : positionOf(joint),
    min,
    max,
  };
}

/** Reads back the result of `solveChain`. Any other list, such as an empty one, means that there is no earlier result. */
function solutionIn(numbers: readonly number[], jointCount: number): Solution | undefined {
  const [distance, angle, ...positions] = numbers;
  return positions.length === jointCount ? { distance, angle, positions } : undefined;
}

export const KINEMATICS_CALLS = {
  /** Checks that the joints form a chain to the body, and returns their directions for `solveChain`. */
  checkChain: defineCall({
    fuel: QUERY_FUEL.base,
    params: [chainJoints, endBody, point("The tip")],
    returns: "json",
    handle: (draft: WorldDraft, joints, end, _tip) => directionsOf(draft, joints, end),
  }),

  /** Takes a chain, the call's previous result and a target. Returns the distance, the angle and then the positions. */
  solveChain: defineCall({
    fuel: QUERY_FUEL.base,
    params: [chainJoints, endBody, point("The tip"), numberList, numberList, point("The target"), orientation],
    returns: "json",
    handle({ run }: WorldDraft, joints, { origin }, tip, directions, previous, pos, rot) {
      const chain = {
        joints: joints.map((joint, i) => measure(joint, directions[i])),
        tip: { pos: toWorld(origin, tip), rot: origin.rot },
      };
      const charge = (): void => run.charge(STEP_FUEL.base + joints.length * STEP_FUEL.perJoint);
      const { distance, angle, positions } = solveChain(
        chain,
        { pos, rot },
        solutionIn(previous, joints.length),
        charge,
      );
      return [distance, angle, ...positions];
    },
  }),
};
