import { type Quat, rotate, unrotate } from "./quat";
import { add, addScaled, cross, dot, type Scratch, scale, type Vec3, vec3, X, Y, Z } from "./vec3";

/** A symmetric 3×3 matrix, by rows (which are also its columns). */
export type Tensor = readonly [Vec3, Vec3, Vec3];

const ROTATION = new Float64Array(9);

export const diagonal = (d: Vec3): Tensor => [vec3(d.x, 0, 0), vec3(0, d.y, 0), vec3(0, 0, d.z)];

const apply = (t: Tensor, v: Vec3): Vec3 => vec3(dot(t[0], v), dot(t[1], v), dot(t[2], v));

export const addTensors = (a: Tensor, b: Tensor): Tensor => [add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2])];

export const scaleTensor = (t: Tensor, s: number): Tensor => [scale(t[0], s), scale(t[1], s), scale(t[2], s)];

export const diagonalOf = (t: Tensor): Vec3 => vec3(t[0].x, t[1].y, t[2].z);

export const traceOf = (t: Tensor): number => t[0].x + t[1].y + t[2].z;

/** Whether the tensor is a multiple of the identity, within rounding error. */
export function isIsotropic([a, b, c]: Tensor): boolean {
  return [a.y, a.z, b.z, a.x - b.y, a.x - c.z].every((difference) => Math.abs(difference) < 1e-9 * a.x);
}

/** t + s·v·vᵀ */
export const addOuter = (t: Tensor, v: Vec3, s: number): Tensor => [
  addScaled(t[0], v, s * v.x),
  addScaled(t[1], v, s * v.y),
  addScaled(t[2], v, s * v.z),
];

export function invert([a, b, c]: Tensor): Tensor {
  const first = cross(b, c);
  const s = 1 / dot(a, first);
  return [scale(first, s), scale(cross(c, a), s), scale(cross(a, b), s)];
}

/** R·T·Rᵀ·v: applies a tensor in local axes to a vector in the parent frame's axes. */
export const applyRotated = (t: Tensor, rot: Quat, v: Vec3): Vec3 => rotate(rot, apply(t, unrotate(rot, v)));

/** The tensor in row-major order, which takes a quarter of the memory. */
export const flatten = ([a, b, c]: Tensor): readonly number[] => [a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z];

export function transformInPlace(v: Scratch, flat: readonly number[]): Vec3 {
  const { x, y, z } = v;
  v.x = flat[0] * x + flat[1] * y + flat[2] * z;
  v.y = flat[3] * x + flat[4] * y + flat[5] * z;
  v.z = flat[6] * x + flat[7] * y + flat[8] * z;
  return v;
}

/**
 * The parallel axis theorem: the inertia about the origin of a mass at `pos` with orientation `rot`. The result is
 * m(R·J·Rᵀ + |r|²·1 − r·rᵀ), where J is the inertia per kilogram.
 */
export function inertiaAboutOrigin(mass: number, perKilogram: Tensor, pos: Vec3, rot: Quat): Tensor {
  const distanceSquared = dot(pos, pos);
  const row = (axis: Vec3): Vec3 => addScaled(applyRotated(perKilogram, rot, axis), axis, distanceSquared);
  return scaleTensor(addOuter([row(X), row(Y), row(Z)], pos, -1), mass);
}

/** Sets `out` to s·R·T·Rᵀ, for a symmetric T. Both tensors are row-major arrays. */
export function rotateTensorInto(out: number[], flat: readonly number[], { w, x, y, z }: Quat, s: number): void {
  const r = ROTATION;
  r[0] = 1 - 2 * (y * y + z * z);
  r[1] = 2 * (x * y - w * z);
  r[2] = 2 * (x * z + w * y);
  r[3] = 2 * (x * y + w * z);
  r[4] = 1 - 2 * (x * x + z * z);
  r[5] = 2 * (y * z - w * x);
  r[6] = 2 * (x * z - w * y);
  r[7] = 2 * (y * z + w * x);
  r[8] = 1 - 2 * (x * x + y * y);
  for (let i = 0; i < 9; i += 3) {
    const a = s * (r[i] * flat[0] + r[i + 1] * flat[3] + r[i + 2] * flat[6]);
    const b = s * (r[i] * flat[1] + r[i + 1] * flat[4] + r[i + 2] * flat[7]);
    const c = s * (r[i] * flat[2] + r[i + 1] * flat[5] + r[i + 2] * flat[8]);
    out[i] = a * r[0] + b * r[1] + c * r[2];
    out[i + 1] = a * r[3] + b * r[4] + c * r[5];
    out[i + 2] = a * r[6] + b * r[7] + c * r[8];
  }
}
