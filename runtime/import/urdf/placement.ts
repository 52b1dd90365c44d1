/** The robot's starting pose, and how far the robot must rise to start above the ground. */
import { ORIGIN, type Pose, poseToWorld } from "../../../engine/math/pose";
import { fromAxisAngle } from "../../../engine/math/quat";
import { maxAbs, scale, Z } from "../../../engine/math/vec3";
import { InputError } from "../../text/errors";
import type { Coordinate } from "./coordinates";
import type { Joint } from "./robot";
import { type Collider, extentAlong } from "./shapes";
import { isFree, isMoving, type TreeLink } from "./tree";

/** The gap between a free robot's lowest point and the ground, in units. */
const CLEARANCE = 0.1;

/** The farthest that a link may start from the origin, in units. */
const MAX_DISTANCE = 100_000;

const DOWN = scale(Z, -1);

function motionOf({ type, axis }: Joint, position: number): Pose {
  return type === "prismatic"
    ? { ...ORIGIN, pos: scale(axis, position) }
    : { ...ORIGIN, rot: fromAxisAngle(axis, position) };
}

/** Each link's starting pose, before any lift. Throws `InputError` for a robot that is too large. */
export function startingPoses(
  links: readonly TreeLink[],
  coordinates: ReadonlyMap<Joint, Coordinate>,
): Map<TreeLink, Pose> {
  const poses = new Map<TreeLink, Pose>();
  for (const link of links) {
    const { joint, parent, origin } = link;
    const rest = parent ? poseToWorld(poses.get(parent) as Pose, origin) : origin;
    const pose = isMoving(joint) ? poseToWorld(rest, motionOf(joint, coordinates.get(joint)?.start ?? 0)) : rest;
    if (!(maxAbs(pose.pos) <= MAX_DISTANCE))
      throw new InputError(
        `The ${link.link.place} is more than ${MAX_DISTANCE} units (2,540 m) from the origin. Is the file in metres?`,
      );
    poses.set(link, pose);
  }
  return poses;
}

/**
 * The height to add to every root. Undefined if no part of the robot is free, in which case it needs no ground and keeps
 * the file's coordinates.
 */
export function liftOf(
  poses: ReadonlyMap<TreeLink, Pose>,
  colliders: ReadonlyMap<TreeLink, readonly Collider[]>,
): number | undefined {
  if (![...poses.keys()].some(isFree)) return undefined;
  let depth = -Infinity;
  for (const [link, pose] of poses)
    for (const collider of colliders.get(link) ?? [])
      depth = Math.max(depth, extentAlong(collider, poseToWorld(pose, collider.pose), DOWN));
  return depth + CLEARANCE;
}
