import { type Quat, rotate } from "./quat";
import { add, addScaled, cross, dot, scale, type Vec3, vec3, X, Y, Z } from "./vec3";

/** A symmetric 3×3 matrix, by rows (which are also its columns). */
export type Tensor = readonly [Vec3, Vec3, Vec3];

export const diagonal = (d: Vec3): Tensor => [vec3(d.x, 0, 0), vec3(0, d.y, 0), vec3(0, 0, d.z)];

export const apply = (t: Tensor, v: Vec3): Vec3 => vec3(dot(t[0], v), dot(t[1], v), dot(t[2], v));

export const addTensors = (a: Tensor, b: Tensor): Tensor => [add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2])];

/** t + s·v·vᵀ */
const addOuter = (t: Tensor, v: Vec3, s: number): Tensor => [
  addScaled(t[0], v, s * v.x),
  addScaled(t[1], v, s * v.y),
  addScaled(t[2], v, s * v.z),
];

export function invert([a, b, c]: Tensor): Tensor {
  const first = cross(b, c);
  const s = 1 / dot(a, first);
  return [scale(first, s), scale(cross(c, a), s), scale(cross(a, b), s)];
}

/** The inertia, about the origin, of a body at `pos` turned by `rot`: R·I·Rᵀ + m(|r|²·1 − r·rᵀ). */
export function inertiaAboutOrigin(mass: number, moments: Vec3, pos: Vec3, rot: Quat): Tensor {
  const shift = mass * dot(pos, pos);
  let tensor = addOuter(diagonal(vec3(shift, shift, shift)), pos, -mass);
  tensor = addOuter(tensor, rotate(rot, X), moments.x);
  tensor = addOuter(tensor, rotate(rot, Y), moments.y);
  return addOuter(tensor, rotate(rot, Z), moments.z);
}
