import { compose, IDENTITY, inverse, type Quat, rotate, unrotate } from "./quat";
import { add, sub, type Vec3, ZERO } from "./vec3";

/** The position and orientation of a frame in its parent frame. */
export interface Pose {
  readonly pos: Vec3;
  readonly rot: Quat;
}

/** The pose and velocity of a body's centre of mass, in world axes. */
export interface Motion extends Pose {
  /** units/s */
  readonly vel: Vec3;
  /** rad/s */
  readonly angVel: Vec3;
}

export const ORIGIN: Pose = { pos: ZERO, rot: IDENTITY };

export const toWorld = (frame: Pose, point: Vec3): Vec3 => add(frame.pos, rotate(frame.rot, point));
export const toLocal = (frame: Pose, point: Vec3): Vec3 => unrotate(frame.rot, sub(point, frame.pos));

export const poseToWorld = (frame: Pose, pose: Pose): Pose => ({
  pos: toWorld(frame, pose.pos),
  rot: compose(frame.rot, pose.rot),
});

export const poseToLocal = (frame: Pose, pose: Pose): Pose => ({
  pos: toLocal(frame, pose.pos),
  rot: compose(inverse(frame.rot), pose.rot),
});
