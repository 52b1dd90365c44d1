/** Chooses each servo's gains from a bound on the load that the joint can meet in any pose. */
import { traceOf } from "../../../engine/math/tensor";
import { DEGREES_PER_RADIAN } from "../../../engine/math/trig";
import { clamp } from "../../../engine/math/units";
import { length, scale, X, Y, Z } from "../../../engine/math/vec3";
import type { Coordinate } from "./coordinates";
import { GRAVITY, type Inertial, type Joint } from "./robot";
import { type Collider, extentAlong } from "./shapes";
import { isFree, isMoving, rootOf, type TreeLink } from "./tree";

/** The most that a joint sags under the links that hang from it, in degrees or, for a linear servo, in units. */
const SAG = { angle: 0.1, length: 0.01 };

/** The same for a joint of a free robot, under the whole robot's weight. Any limb may be the one that it stands on. */
const STANDING_SAG = { angle: 1, length: 0.1 };

/** The least natural frequency, in rad/s. This gives the stiffness of a joint that gravity does not load. */
const FREQUENCY = 30;

/** The range of damping divided by stiffness, in seconds. The shortest is a servo's default, and overdamps `FREQUENCY`. */
const MIN_TIME_CONSTANT = 0.1;
const MAX_TIME_CONSTANT = 0.5;

/** A servo at its effort limit must be able to brake in time after a step of this many degrees or units. */
const STEP = { angle: 60, length: 10 };

const MAX_STIFFNESS = 1e14;

export interface Gains {
  readonly stiffness: number;
  /** Undefined for the servo's default. */
  readonly damping: number | undefined;
}

/** Bounds for a link and all that hangs from it, about the link's origin. */
interface Subtree {
  mass: number;
  /** The sum of mass times distance. */
  moment: number;
  inertia: number;
  /** The distance to the farthest point of a shape. */
  reach: number;
}

/** A joint's load, per degree or per unit of its position. */
interface Load {
  stiffness: number;
  inertia: number;
}

const DIRECTIONS = [X, Y, Z].flatMap((axis) => [axis, scale(axis, -1)]);

function subtreesOf(
  links: readonly TreeLink[],
  inertials: ReadonlyMap<TreeLink, Inertial>,
  colliders: ReadonlyMap<TreeLink, readonly Collider[]>,
): Map<TreeLink, Subtree> {
  const subtrees = new Map<TreeLink, Subtree>();
  for (const link of links.toReversed()) {
    const { mass, center, inertia } = inertials.get(link) as Inertial;
    const arm = length(center);
    const extents = (colliders.get(link) ?? []).flatMap((each) =>
      DIRECTIONS.map((along) => extentAlong(each, each.pose, along)),
    );
    const sum = {
      mass,
      moment: mass * arm,
      inertia: traceOf(inertia) / 2 + mass * arm * arm,
      reach: Math.max(0, ...extents),
    };
    for (const child of link.children) {
      const below = subtrees.get(child) as Subtree;
      const travel =
        child.joint?.type === "prismatic" ? (child.joint.range ?? []).filter(Number.isFinite).map(Math.abs) : [];
      const offset = length(child.origin.pos) + Math.max(0, ...travel);
      sum.mass += below.mass;
      sum.moment += below.moment + below.mass * offset;
      sum.inertia += below.inertia + 2 * offset * below.moment + below.mass * offset * offset;
      sum.reach = Math.max(sum.reach, offset + below.reach);
    }
    subtrees.set(link, sum);
  }
  return subtrees;
}

/** `standingMass` is the robot's mass if the robot is free, and otherwise 0. */
function loadOf({ type, effort = Infinity }: Joint, subtree: Subtree, standingMass: number): Load {
  const isLinear = type === "prismatic";
  const kind = isLinear ? "length" : "angle";
  const inertia = isLinear ? subtree.mass : subtree.inertia / DEGREES_PER_RADIAN;
  const hanging = GRAVITY * (isLinear ? subtree.mass : subtree.moment);
  const standing = GRAVITY * standingMass * (isLinear ? 1 : subtree.reach);
  const stiffness = Math.max(
    inertia * FREQUENCY * FREQUENCY,
    Math.min(hanging, effort) / (standingMass > 0 ? STANDING_SAG : SAG)[kind],
    Math.min(standing, effort) / STANDING_SAG[kind],
  );
  return { stiffness, inertia };
}

/** The gains of each joint that mimics no other. Such a joint also drives its followers' loads. */
export function chooseGains(
  links: readonly TreeLink[],
  inertials: ReadonlyMap<TreeLink, Inertial>,
  colliders: ReadonlyMap<TreeLink, readonly Collider[]>,
  coordinates: ReadonlyMap<Joint, Coordinate>,
): Map<Joint, Gains> {
  const subtrees = subtreesOf(links, inertials, colliders);
  const loads = new Map<Joint, Load>();
  for (const link of links) {
    if (!isMoving(link.joint)) continue;
    const root = rootOf(link);
    const standingMass = isFree(root) ? (subtrees.get(root) as Subtree).mass : 0;
    const own = loadOf(link.joint, subtrees.get(link) as Subtree, standingMass);
    const { leader = link.joint, factor = 1 } = coordinates.get(link.joint)?.coupling ?? {};
    const ratio = forceRatio(leader, link.joint) * factor * factor;
    const { stiffness = 0, inertia = 0 } = loads.get(leader) ?? {};
    loads.set(leader, { stiffness: stiffness + ratio * own.stiffness, inertia: inertia + ratio * own.inertia });
  }
  return new Map(
    Array.from(loads, ([joint, load]) => {
      const stiffness = Math.min(load.stiffness, MAX_STIFFNESS);
      // Braking from the speed v takes the distance v²·inertia/(2·effort), and starts at v times the time constant.
      const step = STEP[joint.type === "prismatic" ? "length" : "angle"];
      const braking = Math.sqrt((step * load.inertia) / (4 * (joint.effort ?? Infinity)));
      const timeConstant = clamp(braking, MIN_TIME_CONSTANT, MAX_TIME_CONSTANT);
      return [joint, { stiffness, damping: timeConstant > MIN_TIME_CONSTANT ? stiffness * timeConstant : undefined }];
    }),
  );
}

/** A torque does work per radian while a gear's factor counts degrees, which matters between a hinge and a slider. */
function forceRatio(leader: Joint, follower: Joint): number {
  const unitOf = ({ type }: Joint): number => (type === "prismatic" ? 1 : DEGREES_PER_RADIAN);
  return unitOf(leader) / unitOf(follower);
}
