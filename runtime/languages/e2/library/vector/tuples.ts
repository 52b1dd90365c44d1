/** `vector2` and `vector4`, which are stored as arrays of numbers. */

import { Vector } from "../core/values";
import { type Components, componentAt, componentsOf } from "./components";
import { componentsRandom, componentsSquared } from "./componentwise";

/**
 * A 2D vector from x and y. A single number sets both. With no arguments, both are 0.
 * @e2 vec2(): vector2
 * @e2 vec2(number): vector2
 * @e2 vec2(number, number): vector2
 */
export function tupleOfTwo(x = 0, y = x): number[] {
  return [x, y];
}

/**
 * A 2D vector of a larger vector's x and y.
 * @e2 vec2(vector): vector2
 * @e2 vec2(vector4): vector2
 */
export function tupleFirstTwo(v: Components): number[] {
  return componentsOf(v).slice(0, 2);
}

/**
 * A 4D vector from x, y, z and w. A single number sets all four. With no arguments, all four are 0.
 * @e2 vec4(): vector4
 * @e2 vec4(number): vector4
 * @e2 vec4(number, number, number, number): vector4
 */
export function tupleOfFour(x = 0, y = x, z = x, w = x): number[] {
  return [x, y, z, w];
}

/**
 * A 4D vector of the arguments' components in order, padded with zeros.
 * @e2 vec4(vector2): vector4
 * @e2 vec4(vector2, number, number): vector4
 * @e2 vec4(vector2, vector2): vector4
 * @e2 vec4(vector): vector4
 * @e2 vec4(vector, number): vector4
 */
export function tupleJoined(first: Components, ...others: (number[] | number)[]): number[] {
  return componentsOf(first)
    .concat(...others, 0, 0)
    .slice(0, 4);
}

/**
 * The x component.
 * @e2 vector2:x(): number
 * @e2 vector4:x(): number
 */
export function tupleX(v: number[]): number {
  return v[0];
}

/**
 * The y component.
 * @e2 vector2:y(): number
 * @e2 vector4:y(): number
 */
export function tupleY(v: number[]): number {
  return v[1];
}

/**
 * The z component.
 * @e2 vector4:z(): number
 */
export function tupleZ(v: number[]): number {
  return v[2];
}

/**
 * The w component.
 * @e2 vector4:w(): number
 */
export function tupleW(v: number[]): number {
  return v[3];
}

/**
 * A 2D vector is true only if neither component is 0.
 * @e2 operator is(vector2): number
 */
export function tupleAllSet(v: number[]): number {
  return +!v.includes(0);
}

/**
 * A 4D vector is true if any component is not 0.
 * @e2 operator is(vector4): number
 */
export function tupleAnySet(v: number[]): number {
  return +v.some((component) => component !== 0);
}

/**
 * 1 if all the components are equal.
 * @e2 operator ==(vector2, vector2): number
 * @e2 operator ==(vector4, vector4): number
 */
export function tupleEqual(a: number[], b: number[]): number {
  return +a.every((component, axis) => component === b[axis]);
}

/**
 * The vector with every component negated.
 * @e2 operator -(vector2): vector2
 * @e2 operator -(vector4): vector4
 */
export function tupleNegated(v: number[]): number[] {
  return v.map((component) => -component);
}

/**
 * The componentwise sum. A number is added to every component.
 * @e2 operator +(vector2, vector2): vector2
 * @e2 operator +(vector4, vector4): vector4
 * @e2 operator +(vector2, number): vector2
 * @e2 operator +(vector4, number): vector4
 */
export function tupleAdd(a: number[], b: number[] | number): number[] {
  return a.map((component, axis) => component + componentAt(b, axis));
}

/**
 * The componentwise difference. A number is subtracted from every component.
 * @e2 operator -(vector2, vector2): vector2
 * @e2 operator -(vector4, vector4): vector4
 * @e2 operator -(vector2, number): vector2
 * @e2 operator -(vector4, number): vector4
 */
export function tupleSubtract(a: number[], b: number[] | number): number[] {
  return a.map((component, axis) => component - componentAt(b, axis));
}

/**
 * The componentwise product. A number multiplies every component.
 * @e2 operator *(vector2, vector2): vector2
 * @e2 operator *(vector4, vector4): vector4
 * @e2 operator *(vector2, number): vector2
 * @e2 operator *(vector4, number): vector4
 * @e2 operator *(number, vector2): vector2
 * @e2 operator *(number, vector4): vector4
 */
export function tupleMultiply(a: number[] | number, b: number[] | number): number[] {
  if (typeof a === "number") return (b as number[]).map((component) => a * component);
  return a.map((component, axis) => component * componentAt(b, axis));
}

/**
 * The componentwise quotient. A number counts as a vector whose components all equal it.
 * @e2 operator /(vector2, vector2): vector2
 * @e2 operator /(vector4, vector4): vector4
 * @e2 operator /(vector2, number): vector2
 * @e2 operator /(vector4, number): vector4
 * @e2 operator /(number, vector2): vector2
 * @e2 operator /(number, vector4): vector4
 */
export function tupleDivide(a: number[] | number, b: number[] | number): number[] {
  if (typeof a === "number") return (b as number[]).map((component) => a / component);
  return a.map((component, axis) => component / componentAt(b, axis));
}

/**
 * The length.
 * @e2 vector2:length(): number
 * @e2 vector4:length(): number
 */
export function tupleLength(v: number[]): number {
  return Math.sqrt(componentsSquared(v));
}

/**
 * The distance between two points.
 * @e2 vector2:distance(vector2): number
 * @e2 vector4:distance(vector4): number
 */
export function tupleDistance(a: number[], b: number[]): number {
  return tupleLength(tupleSubtract(a, b));
}

/**
 * The square of the distance between two points.
 * @e2 vector2:distance2(vector2): number
 * @e2 vector4:distance2(vector4): number
 */
export function tupleDistanceSquared(a: number[], b: number[]): number {
  return componentsSquared(tupleSubtract(a, b));
}

/**
 * The unit vector in the same direction. The zero vector returns zero.
 * @e2 vector2:normalized(): vector2
 * @e2 vector4:normalized(): vector4
 */
export function tupleNormalized(v: number[]): number[] {
  const size = tupleLength(v);
  return v.map((component) => (size > 0 ? component / size : 0));
}

/**
 * The dot product.
 * @e2 vector2:dot(vector2): number
 * @e2 vector4:dot(vector4): number
 */
export function tupleDot(a: number[], b: number[]): number {
  return a.reduce((total, component, axis) => total + component * b[axis], 0);
}

/**
 * The z component of the cross product. The result is positive if the other vector points to the left of this one.
 * @e2 vector2:cross(vector2): number
 */
export function tupleCross(a: number[], b: number[]): number {
  return a[0] * b[1] - a[1] * b[0];
}

/**
 * The vector rotated by the given degrees, from +X towards +Y.
 * @e2 vector2:rotate(number): vector2
 */
export function tupleRotate([x, y]: number[], degrees: number): number[] {
  const cosine = Math.cos(toRad(degrees));
  const sine = Math.sin(toRad(degrees));
  return [x * cosine - y * sine, x * sine + y * cosine];
}

/**
 * The vector's angle from +X towards +Y, from −180 to 180 degrees.
 * @e2 vector2:toAngle(): number
 */
export function tupleToAngle([x, y]: number[]): number {
  return toDeg(Math.atan2(y, x));
}

/**
 * The 3D vector of x, y and z divided by w. If w is 0, they are not divided.
 * @e2 vector4:dehomogenized(): vector
 */
export function tupleDehomogenized([x, y, z, w]: number[]): Vec {
  return new Vector(x, y, z).div(w === 0 ? 1 : w);
}

/**
 * A 2D unit vector in a random direction.
 * @e2 randvec2(): vector2
 */
export function tupleRandomDirection2(): number[] {
  return tupleRotate([1, 0], 360 * Math.random());
}

/**
 * A 4D unit vector in a random direction.
 * @e2 randvec4(): vector4
 */
export function tupleRandomDirection4(): number[] {
  return tupleNormalized(tupleRandomBetween4(-1, 1));
}

/**
 * A 2D vector whose components are each random between two limits.
 * @e2 randvec2(number, number): vector2
 */
export function tupleRandomBetween2(low: number, high: number): number[] {
  return componentsRandom(tupleOfTwo(low), high);
}

/**
 * A 4D vector whose components are each random between two limits.
 * @e2 randvec4(number, number): vector4
 */
export function tupleRandomBetween4(low: number, high: number): number[] {
  return componentsRandom(tupleOfFour(low), high);
}
