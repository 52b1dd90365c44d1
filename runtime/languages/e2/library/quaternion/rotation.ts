import { Quaternion, Vector } from "../core/values";
import { quatNormalized } from "./arithmetic";
import { quatImaginary } from "./quaternion";

/**
 * The rotation that an angle describes.
 * @e2 quat(angle): quaternion
 */
export function quatOfAngle(angles: Ang): Quat {
  return angles.toQuat();
}

/**
 * The rotation whose forward direction is the first vector, and whose up direction is as close as possible to the
 * second.
 * @e2 quat(vector, vector): quaternion
 */
export function quatLookRotation(forward: Vec, up: Vec): Quat {
  return quat(forward, up);
}

/**
 * The rotation about an axis, by the given degrees.
 * @e2 qRotation(vector, number): quaternion
 */
export function quatAboutAxis(axis: Vec, degrees: number): Quat {
  const half = (degrees * Math.PI) / 360;
  const { x, y, z } = axis.normalized().mul(Math.sin(half));
  return new Quaternion(Math.cos(half), x, y, z);
}

/**
 * The rotation about a vector. The vector's length is the rotation angle, in degrees.
 * @e2 qRotation(vector): quaternion
 */
export function quatOfRotationVector(rotation: Vec): Quat {
  return quatAboutAxis(rotation, ((rotation.length() + 180) % 360) - 180);
}

/**
 * The rotation angle about the quaternion's `rotationAxis`, from −180 to 180 degrees.
 * @e2 rotationAngle(quaternion): number
 */
export function quatRotationAngle(q: Quat): number {
  const degrees = (Math.atan2(quatImaginary(q).length(), q.w + 0) * 360) / Math.PI;
  return degrees > 180 ? degrees - 360 : degrees;
}

/**
 * The rotation axis, as a unit vector. Returns +Z if there is no rotation.
 * @e2 rotationAxis(quaternion): vector
 */
export function quatRotationAxis(q: Quat): Vec {
  const axis = quatImaginary(q);
  return axis.length() === 0 ? new Vector(0, 0, 1) : axis.normalized();
}

/**
 * The rotation axis multiplied by the rotation angle in degrees, for the shortest equivalent rotation.
 * @e2 rotationVector(quaternion): vector
 */
export function quatRotationVector(q: Quat): Vec {
  return q.rotationVector();
}

/**
 * The same rotation, as an angle in degrees.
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

function quatRotateAxis(q: Quat, x: number, y: number, z: number): Vec {
  return quatImaginary(q.mul(new Quaternion(0, x, y, z)).mul(q.conj()));
}

/**
 * The +X axis, rotated by the quaternion. The result's length is the square of the quaternion's norm.
 * @e2 quaternion:forward(): vector
 */
export function quatForward(q: Quat): Vec {
  return quatRotateAxis(q, 1, 0, 0);
}

/**
 * The −Y axis, rotated by the quaternion. The result's length is the square of the quaternion's norm.
 * @e2 quaternion:right(): vector
 */
export function quatRight(q: Quat): Vec {
  return quatRotateAxis(q, 0, -1, 0);
}

/**
 * The +Z axis, rotated by the quaternion. The result's length is the square of the quaternion's norm.
 * @e2 quaternion:up(): vector
 */
export function quatUp(q: Quat): Vec {
  return quatRotateAxis(q, 0, 0, 1);
}

/** The normalised weighted sum of two rotations. `to` is negated if that puts it in the same hemisphere as `from`. */
function quatBlend(from: Quat, fromWeight: number, to: Quat, toWeight: number): Quat {
  return quatNormalized(from.mul(fromWeight).add(to.mul(from.dot(to) < 0 ? -toWeight : toWeight)));
}

/**
 * Normalised linear interpolation between two rotations, along the shortest path. The rotation rate is not constant.
 * @e2 nlerp(quaternion, quaternion, number): quaternion
 */
export function quatNlerp(from: Quat, to: Quat, fraction: number): Quat {
  return quatBlend(from, 1 - fraction, to, fraction);
}

/**
 * Spherical linear interpolation between two rotations, along the shortest path. The rotation rate is constant.
 * @e2 slerp(quaternion, quaternion, number): quaternion
 */
export function quatSlerp(from: Quat, to: Quat, fraction: number): Quat {
  const cosine = Math.abs(from.dot(to));
  if (cosine > 0.9995) return quatNlerp(from, to, fraction);
  const arc = Math.acos(cosine);
  return quatBlend(from, Math.sin(arc * (1 - fraction)), to, Math.sin(arc * fraction));
}
