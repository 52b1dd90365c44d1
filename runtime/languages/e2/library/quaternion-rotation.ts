import { quatImaginary } from "./quaternion";
import { quatNormalized } from "./quaternion-arithmetic";
import { Quaternion, Vector } from "./values";

/**
 * The rotation that an angle describes.
 * @e2 quat(angle): quaternion
 */
export function quatOfAngle(angles: Ang): Quat {
  return angles.toQuat();
}

/**
 * The rotation with this forward direction, and with its up as near to the second vector as it can be.
 * @e2 quat(vector, vector): quaternion
 */
export function quatLooking(forward: Vec, up: Vec): Quat {
  return quat(forward, up);
}

/**
 * The rotation about an axis, by degrees.
 * @e2 qRotation(vector, number): quaternion
 */
export function quatAboutAxis(axis: Vec, degrees: number): Quat {
  const half = (degrees * Math.PI) / 360;
  const { x, y, z } = axis.normalized().mul(Math.sin(half));
  return new Quaternion(Math.cos(half), x, y, z);
}

/**
 * The rotation about a vector, by as many degrees as it is long.
 * @e2 qRotation(vector): quaternion
 */
export function quatOfRotationVector(turn: Vec): Quat {
  return quatAboutAxis(turn, ((turn.length() + 180) % 360) - 180);
}

/**
 * How far it turns about its `rotationAxis`, from −180 to 180 degrees.
 * @e2 rotationAngle(quaternion): number
 */
export function quatRotationAngle(q: Quat): number {
  const degrees = (Math.atan2(quatImaginary(q).length(), q.w + 0) * 360) / Math.PI;
  return degrees > 180 ? degrees - 360 : degrees;
}

/**
 * The unit vector that it turns about, or +Z if it does not turn.
 * @e2 rotationAxis(quaternion): vector
 */
export function quatRotationAxis(q: Quat): Vec {
  const axis = quatImaginary(q);
  return axis.length() === 0 ? new Vector(0, 0, 1) : axis.normalized();
}

/**
 * The axis times the angle in degrees, the shortest way round.
 * @e2 rotationVector(quaternion): vector
 */
export function quatRotationVector(q: Quat): Vec {
  return q.rotationVector();
}

/**
 * The same rotation as an angle.
 * @e2 quaternion:toAngle(): angle
 */
export function quatToAngle(q: Quat): Ang {
  return q.toAngle();
}

/**
 * The same rotation, with a real part that is not negative.
 * @e2 qMod(quaternion): quaternion
 */
export function quatShortest(q: Quat): Quat {
  return q.mul(q.w < 0 ? -1 : 1);
}

export function quatTurnAxis(q: Quat, x: number, y: number, z: number): Vec {
  return quatImaginary(q.mul(new Quaternion(0, x, y, z)).mul(q.conj()));
}

/**
 * Where it turns +X. The length is the square of the norm.
 * @e2 quaternion:forward(): vector
 */
export function quatForward(q: Quat): Vec {
  return quatTurnAxis(q, 1, 0, 0);
}

/**
 * Where it turns −Y. The length is the square of the norm.
 * @e2 quaternion:right(): vector
 */
export function quatRight(q: Quat): Vec {
  return quatTurnAxis(q, 0, -1, 0);
}

/**
 * Where it turns +Z. The length is the square of the norm.
 * @e2 quaternion:up(): vector
 */
export function quatUp(q: Quat): Vec {
  return quatTurnAxis(q, 0, 0, 1);
}

/** The weighted sum of two rotations, with the second taken on the first's side, and with norm 1. */
export function quatBlend(from: Quat, fromWeight: number, to: Quat, toWeight: number): Quat {
  return quatNormalized(from.mul(fromWeight).add(to.mul(from.dot(to) < 0 ? -toWeight : toWeight)));
}

/**
 * The rotation a fraction of the way between two others, the shortest way round but not at a steady rate.
 * @e2 nlerp(quaternion, quaternion, number): quaternion
 */
export function quatNlerp(from: Quat, to: Quat, fraction: number): Quat {
  return quatBlend(from, 1 - fraction, to, fraction);
}

/**
 * The rotation a fraction of the way between two others, the shortest way round and at a steady rate.
 * @e2 slerp(quaternion, quaternion, number): quaternion
 */
export function quatSlerp(from: Quat, to: Quat, fraction: number): Quat {
  const cosine = Math.abs(from.dot(to));
  if (cosine > 0.9995) return quatNlerp(from, to, fraction);
  const arc = Math.acos(cosine);
  return quatBlend(from, Math.sin(arc * (1 - fraction)), to, Math.sin(arc * fraction));
}
