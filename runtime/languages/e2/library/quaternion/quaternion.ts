import { type Complex, thousandthsText } from "../complex/complex";
import { Quaternion, Vector } from "../core/values";

export type QuatOperand = Quat | Vec | Complex | number;

/**
 * A quaternion from its components, real part first. An omitted component is 0, so `quat()` is not a rotation.
 * @e2 quat(): quaternion
 * @e2 quat(number): quaternion
 * @e2 quat(number, number, number, number): quaternion
 */
export function quatOf(w = 0, x = 0, y = 0, z = 0): Quat {
  return new Quaternion(w, x, y, z);
}

/**
 * A quaternion from a complex number (as the real and i components) or from a vector (as the i, j and k components).
 * @e2 quat(complex): quaternion
 * @e2 quat(vector): quaternion
 */
export function quatFrom(value: QuatOperand): Quat {
  if (value instanceof Quaternion) return value;
  if (typeof value === "number") return quatOf(value);
  return Array.isArray(value) ? quatOf(value[0], value[1]) : quatOf(0, value.x, value.y, value.z);
}

/**
 * The unit i, or a multiple of it.
 * @e2 qi(): quaternion
 * @e2 qi(number): quaternion
 */
export function quatUnitI(factor = 1): Quat {
  return quatOf(0, factor);
}

/**
 * The unit j, or a multiple of it.
 * @e2 qj(): quaternion
 * @e2 qj(number): quaternion
 */
export function quatUnitJ(factor = 1): Quat {
  return quatOf(0, 0, factor);
}

/**
 * The unit k, or a multiple of it.
 * @e2 qk(): quaternion
 * @e2 qk(number): quaternion
 */
export function quatUnitK(factor = 1): Quat {
  return quatOf(0, 0, 0, factor);
}

/**
 * The real part.
 * @e2 quaternion:real(): number
 */
export function quatReal(q: Quat): number {
  return q.w;
}

/**
 * The i component.
 * @e2 quaternion:i(): number
 */
export function quatComponentI(q: Quat): number {
  return q.x;
}

/**
 * The j component.
 * @e2 quaternion:j(): number
 */
export function quatComponentJ(q: Quat): number {
  return q.y;
}

/**
 * The k component.
 * @e2 quaternion:k(): number
 */
export function quatComponentK(q: Quat): number {
  return q.z;
}

/**
 * The i, j and k components as a vector.
 * @e2 vec(quaternion): vector
 */
export function quatImaginary(q: Quat): Vec {
  return new Vector(q.x, q.y, q.z);
}

function quatField(index: number): "w" | "x" | "y" | "z" {
  return index >= 3.5 ? "z" : index >= 2.5 ? "y" : index >= 1.5 ? "x" : "w";
}

/**
 * The component at an index, from 1 for the real part to 4 for k.
 * @e2 operator get(quaternion, number): number
 */
export function quatGet(q: Quat, index: number): number {
  return q[quatField(index)];
}

/**
 * Sets the component at an index, from 1 for the real part to 4 for k. The quaternion is changed in place.
 * @e2 operator set(quaternion, number, number)
 */
export function quatSet(q: Record<ReturnType<typeof quatField>, number>, index: number, value: number): void {
  q[quatField(index)] = value;
}

/**
 * 1 if any component is not 0.
 * @e2 operator is(quaternion): number
 */
export function quatIsTrue(q: Quat): number {
  return q.w !== 0 || q.x !== 0 || q.y !== 0 || q.z !== 0 ? 1 : 0;
}

/**
 * 1 if all four components are equal.
 * @e2 operator ==(quaternion, quaternion): number
 */
export function quatEquals(a: Quat, b: Quat): number {
  return a.w === b.w && a.x === b.x && a.y === b.y && a.z === b.z ? 1 : 0;
}

/**
 * The quaternion as a string such as `1+0.5j-2k`, to three decimal places. Components that round to 0 are omitted.
 * @e2 toString(quaternion): string
 * @e2 quaternion:toString(): string
 */
export function quatText(q: Quat): string {
  let text = "";
  for (const [i, component] of [q.w, q.x, q.y, q.z].entries()) {
    if (Math.abs(component) > 0.0005)
      text += (text && component > 0 ? "+" : "") + thousandthsText(component) + ["", "i", "j", "k"][i];
  }
  return text || "0";
}
