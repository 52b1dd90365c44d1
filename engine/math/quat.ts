import { atan2, atan2Deg, cosDeg, cosine, RADIANS_PER_DEGREE, sinc, sinDeg } from "./trig";
import {
  cross,
  dot,
  length,
  normalize,
  perpendicular,
  type Scratch,
  scale,
  scratch,
  type Vec3,
  vec3,
  X,
  Y,
  Z,
} from "./vec3";

/** A unit quaternion that rotates vectors from a local frame to its parent frame. */
export interface Quat {
  readonly w: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export const quat = (w: number, x: number, y: number, z: number): Quat => ({ w, x, y, z });

export const IDENTITY = quat(1, 0, 0, 0);

export const inverse = (q: Quat): Quat => quat(q.w, -q.x, -q.y, -q.z);

export type ScratchQuat = { -readonly [Part in keyof Quat]: number };

export const scratchQuat = (): ScratchQuat => quat(1, 0, 0, 0);

export function copyQuat(out: ScratchQuat, { w, x, y, z }: Quat): Quat {
  out.w = w;
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

/** The rotation `b`, then `a`. With `sign` −1, the inverse of `b` is used. `out` may alias `a` or `b`. */
export function composeInto(out: ScratchQuat, a: Quat, b: Quat, sign: 1 | -1 = 1): Quat {
  const { w, x, y, z } = a;
  const bw = b.w;
  const bx = sign * b.x;
  const by = sign * b.y;
  const bz = sign * b.z;
  out.w = w * bw - x * bx - y * by - z * bz;
  out.x = w * bx + x * bw + y * bz - z * by;
  out.y = w * by - x * bz + y * bw + z * bx;
  out.z = w * bz + x * by - y * bx + z * bw;
  return out;
}

/** The rotation `b`, then `a`. */
export const compose = (a: Quat, b: Quat): Quat => composeInto(scratchQuat(), a, b);

/** The rotation that a constant angular velocity, in rad/s, produces in `seconds`. */
export function fromAngVelInto(out: ScratchQuat, angVel: Vec3, seconds: number): Quat {
  const half = 0.5 * length(angVel) * seconds;
  const s = 0.5 * seconds * sinc(half);
  out.w = cosine(half);
  out.x = s * angVel.x;
  out.y = s * angVel.y;
  out.z = s * angVel.z;
  return out;
}

/** The inverse of `fromAngVelInto`, for rotations of less than 360°. A negative `w` means more than 180°. */
export function toAngVelInto(out: Scratch, rotation: Quat, seconds: number): Vec3 {
  const { w, x, y, z } = rotation;
  const sine = Math.sqrt(x * x + y * y + z * z);
  const s = sine === 0 ? 0 : (2 * atan2(sine, w)) / (sine * seconds);
  out.x = s * x;
  out.y = s * y;
  out.z = s * z;
  return out;
}

/**
 * Normalises a quaternion whose length has drifted, and leaves the bits of any other unchanged. Each rebuild of an assembly
 * multiplies the errors in its rotations' lengths.
 */
export const withoutDrift = (q: Quat): Quat =>
  Math.abs(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z - 1) > 1e-10 ? normalizeInPlace({ ...q }) : q;

export function normalizeInPlace(q: ScratchQuat): Quat {
  const { w, x, y, z } = q;
  const s = 1 / Math.sqrt(w * w + x * x + y * y + z * z);
  q.w = w * s;
  q.x = x * s;
  q.y = y * s;
  q.z = z * s;
  return q;
}

/**
 * v + 2w(u × v) + 2u × (u × v), where u is the vector part of q. Negating w inverts the rotation. `out` may alias `v`.
 */
function applyRotation(out: Scratch, q: Quat, sign: 1 | -1, { x, y, z }: Vec3): Vec3 {
  const { x: ux, y: uy, z: uz } = q;
  const w = sign * q.w;
  const tx = 2 * (uy * z - uz * y);
  const ty = 2 * (uz * x - ux * z);
  const tz = 2 * (ux * y - uy * x);
  out.x = x + w * tx + (uy * tz - uz * ty);
  out.y = y + w * ty + (uz * tx - ux * tz);
  out.z = z + w * tz + (ux * ty - uy * tx);
  return out;
}

export const rotateInto = (out: Scratch, q: Quat, v: Vec3): Vec3 => applyRotation(out, q, 1, v);
export const unrotateInto = (out: Scratch, q: Quat, v: Vec3): Vec3 => applyRotation(out, q, -1, v);
export const rotate = (q: Quat, v: Vec3): Vec3 => applyRotation(scratch(), q, 1, v);
export const unrotate = (q: Quat, v: Vec3): Vec3 => applyRotation(scratch(), q, -1, v);

export function fromAxisAngle(axis: Vec3, degrees: number): Quat {
  const s = sinDeg(degrees / 2);
  return quat(cosDeg(degrees / 2), axis.x * s, axis.y * s, axis.z * s);
}

/** The shortest rotation from one unit vector to another. */
export function shortestArc(from: Vec3, to: Vec3): Quat {
  const w = 1 + dot(from, to);
  if (w < 1e-12) return fromAxisAngle(perpendicular(from), 180);
  const axis = cross(from, to);
  return normalizeInPlace(quat(w, axis.x, axis.y, axis.z));
}

/**
 * The shortest rotation from one orientation to another, as its axis in the parent frame times its angle in radians.
 */
export function rotationVectorBetween(from: Quat, to: Quat): Vec3 {
  const rotation = compose(to, inverse(from));
  const angle = 2 * atan2Deg(length(rotation), Math.abs(rotation.w)) * RADIANS_PER_DEGREE;
  return scale(normalize(rotation), rotation.w < 0 ? -angle : angle);
}

/** Rz(yaw)·Ry(pitch)·Rx(roll), from (pitch, yaw, roll) in degrees. */
export const fromAngles = ({ x: pitch, y: yaw, z: roll }: Vec3): Quat =>
  compose(fromAxisAngle(Z, yaw), compose(fromAxisAngle(Y, pitch), fromAxisAngle(X, roll)));

/** Returns (pitch, yaw, roll) in degrees. In gimbal lock (pointing straight up or down), roll is 0. */
export function toAngles(q: Quat): Vec3 {
  const forward = rotate(q, X);
  const left = rotate(q, Y);
  const horizontal = Math.sqrt(forward.x * forward.x + forward.y * forward.y);
  const pitch = atan2Deg(-forward.z, horizontal);
  if (horizontal < 1e-6) return vec3(pitch, atan2Deg(-left.x, left.y), 0);
  return vec3(pitch, atan2Deg(forward.y, forward.x), atan2Deg(left.z, rotate(q, Z).z));
}
