/** Positions and orientations, between the world and a frame that is given by its origin and its angles. */
import type { List } from "./values";

/**
 * A local position in the world, given the frame's origin and angles. The first angle is unused.
 * @e2 toWorld(vector, angle, vector, angle): vector
 */
export function framePositionOut(position: Vec, _angles: Ang, origin: Vec, frame: Ang): Vec {
  return position.rotate(frame).add(origin);
}

/**
 * A local orientation in the world, given the frame's angles last. The vectors are unused.
 * @e2 toWorldAng(vector, angle, vector, angle): angle
 */
export function frameAnglesOut(_position: Vec, angles: Ang, _origin: Vec, frame: Ang): Ang {
  return frame.toQuat().mul(angles.toQuat()).toAngle();
}

/**
 * A local position and orientation in the world, given the frame's origin and angles.
 * @e2 toWorldPosAng(vector, angle, vector, angle): array
 */
export function framePoseOut(position: Vec, angles: Ang, origin: Vec, frame: Ang): List {
  return [
    undefined,
    framePositionOut(position, angles, origin, frame),
    frameAnglesOut(position, angles, origin, frame),
  ];
}

/**
 * A world position in a frame, given its origin and angles. The first angle is unused.
 * @e2 toLocal(vector, angle, vector, angle): vector
 */
export function framePositionIn(position: Vec, _angles: Ang, origin: Vec, frame: Ang): Vec {
  return frame.toQuat().conj().rotate(position.sub(origin));
}

/**
 * A world orientation in a frame, given its angles last. The vectors are unused.
 * @e2 toLocalAng(vector, angle, vector, angle): angle
 */
export function frameAnglesIn(_position: Vec, angles: Ang, _origin: Vec, frame: Ang): Ang {
  return frame.toQuat().conj().mul(angles.toQuat()).toAngle();
}

/**
 * A world position and orientation in a frame, given its origin and angles.
 * @e2 toLocalPosAng(vector, angle, vector, angle): array
 */
export function framePoseIn(position: Vec, angles: Ang, origin: Vec, frame: Ang): List {
  return [undefined, framePositionIn(position, angles, origin, frame), frameAnglesIn(position, angles, origin, frame)];
}

/**
 * Degrees to the right at which a point is seen from a position and orientation.
 * @e2 bearing(vector, angle, vector): number
 */
export function frameBearing(origin: Vec, frame: Ang, point: Vec): number {
  return bearing(origin, frame, point);
}

/**
 * Degrees upwards at which a point is seen from a position and orientation.
 * @e2 elevation(vector, angle, vector): number
 */
export function frameElevation(origin: Vec, frame: Ang, point: Vec): number {
  return elevation(origin, frame, point);
}

/**
 * The elevation and the bearing of a point, as a pitch and a yaw.
 * @e2 heading(vector, angle, vector): angle
 */
export function frameHeading(origin: Vec, frame: Ang, point: Vec): Ang {
  return heading(origin, frame, point);
}
