/** How to close a joint whose two frames are out of line. A hinge turns about Z, and a slider moves along Z. */
import { ORIGIN, type Pose, poseToLocal, poseToWorld } from "./pose";
import { normalizeInPlace, quat, rotationVectorBetween } from "./quat";
import { DEGREES_PER_RADIAN } from "./trig";
import { length, sub, vec3 } from "./vec3";

/** The motion that a joint leaves free. */
export type RigidFreedom = "none" | "hinge" | "slider" | "ball";

/** The nearest pose to `end` that the joint allows, if its other end is at `fixed`. */
export function nearestAllowed(freedom: RigidFreedom, end: Pose, fixed: Pose): Pose {
  if (freedom === "ball") return { pos: fixed.pos, rot: end.rot };
  const { pos, rot } = poseToLocal(fixed, end);
  if (freedom === "slider") return poseToWorld(fixed, { ...ORIGIN, pos: vec3(0, 0, pos.z) });
  const hasTwist = freedom === "hinge" && Math.abs(rot.w) + Math.abs(rot.z) > 1e-6;
  return hasTwist ? poseToWorld(fixed, { ...ORIGIN, rot: normalizeInPlace(quat(rot.w, 0, 0, rot.z)) }) : fixed;
}

/** How far `end` is from the nearest allowed pose: `gap` in units, and `tilt` in degrees. */
export function misalignmentOf(freedom: RigidFreedom, end: Pose, fixed: Pose): { gap: number; tilt: number } {
  const allowed = nearestAllowed(freedom, end, fixed);
  return {
    gap: length(sub(allowed.pos, end.pos)),
    tilt: length(rotationVectorBetween(allowed.rot, end.rot)) * DEGREES_PER_RADIAN,
  };
}
