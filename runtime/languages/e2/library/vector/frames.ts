/** Conversions between the world frame and a local frame that is given by its origin and angles. */
import type { E2Array } from "../core/values";

/**
 * Converts a local position to the world frame. The last two arguments are the local frame's origin and angles. The
 * first angle is ignored.
 * @e2 toWorld(vector, angle, vector, angle): vector
 */
export function framePositionToWorld(position: Vec, _angles: Ang, origin: Vec, frame: Ang): Vec {
  return position.rotate(frame).add(origin);
}

/**
 * Converts a local orientation to the world frame. The last argument is the local frame's angles. Both vectors are
 * ignored.
 * @e2 toWorldAng(vector, angle, vector, angle): angle
 */
export function frameAnglesToWorld(_position: Vec, angles: Ang, _origin: Vec, frame: Ang): Ang {
  return frame.toQuat().mul(angles.toQuat()).toAngle();
}

/**
 * Converts a local position and orientation to the world frame, and returns both in an array. The last two arguments
 * are the local frame's origin and angles.
 * @e2 toWorldPosAng(vector, angle, vector, angle): array
 */
export function framePoseToWorld(position: Vec, angles: Ang, origin: Vec, frame: Ang): E2Array {
  return [
    undefined,
    framePositionToWorld(position, angles, origin, frame),
    frameAnglesToWorld(position, angles, origin, frame),
  ];
}

/**
 * Converts a world position to a local frame. The last two arguments are that frame's origin and angles. The first
 * angle is ignored.
 * @e2 toLocal(vector, angle, vector, angle): vector
 */
export function framePositionToLocal(position: Vec, _angles: Ang, origin: Vec, frame: Ang): Vec {
  return frame.toQuat().conj().rotate(position.sub(origin));
}

/**
 * Converts a world orientation to a local frame. The last argument is that frame's angles. Both vectors are ignored.
 * @e2 toLocalAng(vector, angle, vector, angle): angle
 */
export function frameAnglesToLocal(_position: Vec, angles: Ang, _origin: Vec, frame: Ang): Ang {
  return frame.toQuat().conj().mul(angles.toQuat()).toAngle();
}

/**
 * Converts a world position and orientation to a local frame, and returns both in an array. The last two arguments are
 * that frame's origin and angles.
 * @e2 toLocalPosAng(vector, angle, vector, angle): array
 */
export function framePoseToLocal(position: Vec, angles: Ang, origin: Vec, frame: Ang): E2Array {
  return [
    undefined,
    framePositionToLocal(position, angles, origin, frame),
    frameAnglesToLocal(position, angles, origin, frame),
  ];
}

/**
 * The bearing of a point as seen from a position and orientation, in degrees. Positive is to the right.
 * @e2 bearing(vector, angle, vector): number
 */
export function frameBearing(origin: Vec, frame: Ang, point: Vec): number {
  return bearing(origin, frame, point);
}

/**
 * The elevation of a point as seen from a position and orientation, in degrees. Positive is up.
 * @e2 elevation(vector, angle, vector): number
 */
export function frameElevation(origin: Vec, frame: Ang, point: Vec): number {
  return elevation(origin, frame, point);
}

/**
 * An angle whose pitch is the point's `elevation` and whose yaw is its `bearing`.
 * @e2 heading(vector, angle, vector): angle
 */
export function frameHeading(origin: Vec, frame: Ang, point: Vec): Ang {
  return heading(origin, frame, point);
}
