import { Angle, Vector } from "./values";
import { componentsRandom } from "./vector-componentwise";

/**
 * The zero vector.
 * @e2 _VECTOR_ORIGIN: vector
 */
export const VECTOR_ORIGIN = new Vector(0, 0, 0);

/**
 * The unit vector along +Z.
 * @e2 _VECTOR_UP: vector
 */
export const VECTOR_UP = new Vector(0, 0, 1);

/**
 * A vector of three numbers, of one number three times, or of zeros.
 * @e2 vec(): vector
 * @e2 vec(number): vector
 * @e2 vec(number, number, number): vector
 */
export function vectorOf(x = 0, y = x, z = x): Vec {
  return new Vector(x, y, z);
}

/**
 * A vector from the first components of another size. A missing z is the number, or 0.
 * @e2 vec(vector2): vector
 * @e2 vec(vector2, number): vector
 * @e2 vec(vector4): vector
 */
export function vectorOfTuple(parts: number[], z = parts[2] ?? 0): Vec {
  return new Vector(parts[0], parts[1], z);
}

/**
 * Pitch, yaw and roll as x, y and z.
 * @e2 vec(angle): vector
 */
export function vectorOfAngle(a: Ang): Vec {
  return new Vector(a.pitch, a.yaw, a.roll);
}

/**
 * The x component.
 * @e2 vector:x(): number
 */
export function vectorX(v: Vec): number {
  return v.x;
}

/**
 * The y component.
 * @e2 vector:y(): number
 */
export function vectorY(v: Vec): number {
  return v.y;
}

/**
 * The z component.
 * @e2 vector:z(): number
 */
export function vectorZ(v: Vec): number {
  return v.z;
}

/**
 * The length.
 * @e2 vector:length(): number
 */
export function vectorLength(v: Vec): number {
  return v.length();
}

/**
 * The square of the length.
 * @e2 vector:length2(): number
 */
export function vectorLengthSquared(v: Vec): number {
  return v.dot(v);
}

/**
 * The distance between two points.
 * @e2 vector:distance(vector): number
 */
export function vectorDistance(a: Vec, b: Vec): number {
  return a.distance(b);
}

/**
 * The square of the distance between two points.
 * @e2 vector:distance2(vector): number
 */
export function vectorDistanceSquared(a: Vec, b: Vec): number {
  return vectorLengthSquared(a.sub(b));
}

/**
 * The same direction with length 1. A zero vector stays zero.
 * @e2 vector:normalized(): vector
 */
export function vectorNormalized(v: Vec): Vec {
  return v.normalized();
}

/**
 * The dot product.
 * @e2 vector:dot(vector): number
 */
export function vectorDot(a: Vec, b: Vec): number {
  return a.dot(b);
}

/**
 * The right-handed cross product.
 * @e2 vector:cross(vector): vector
 */
export function vectorCross(a: Vec, b: Vec): Vec {
  return a.cross(b);
}

/**
 * A blend that is the first vector at 0, and the second at 1.
 * @e2 lerp(vector, vector, number): vector
 */
export function vectorLerp(from: Vec, to: Vec, fraction: number): Vec {
  return from.lerp(to, fraction);
}

/**
 * Turns the vector about an axis, by degrees, right-handed.
 * @e2 vector:rotateAroundAxis(vector, number): vector
 */
export function vectorRotateAroundAxis(v: Vec, axis: Vec, degrees: number): Vec {
  return v.rotateAroundAxis(axis, degrees);
}

/**
 * Turns the vector by an orientation.
 * @e2 vector:rotate(angle): vector
 */
export function vectorRotate(v: Vec, by: Ang): Vec {
  return v.rotate(by);
}

/**
 * Turns the vector by a pitch, a yaw and a roll, in degrees.
 * @e2 vector:rotate(number, number, number): vector
 */
export function vectorRotateByParts(v: Vec, pitch: number, yaw: number, roll: number): Vec {
  return v.rotate(new Angle(pitch, yaw, roll));
}

/**
 * Divides x and y by z, unless z is 0.
 * @e2 vector:dehomogenized(): vector2
 */
export function vectorDehomogenized({ x, y, z }: Vec): number[] {
  return z === 0 ? [x, y] : [x / z, y / z];
}

/**
 * The orientation that faces this way, without roll. Pitch and yaw are from 0 up to 360.
 * @e2 vector:toAngle(): angle
 */
export function vectorToAngle(v: Vec): Ang {
  if (v.x === 0 && v.y === 0) return new Angle(v.z > 0 ? 270 : 90, 0, 0);
  const { pitch, yaw } = v.toAngle();
  return new Angle(pitch < 0 ? pitch + 360 : pitch, yaw < 0 ? yaw + 360 : yaw, 0);
}

/**
 * The orientation that faces this way, rolled so that its top is towards the second vector.
 * @e2 vector:toAngle(vector): angle
 */
export function vectorToAngleWithUp(forward: Vec, up: Vec): Ang {
  return quat(forward, up).toAngle();
}

/**
 * A random direction, with length 1.
 * @e2 randvec(): vector
 */
export function vectorRandomDirection(): Vec {
  // Slices of a sphere that are equally thick have equal areas.
  const z = 2 * Math.random() - 1;
  const turn = 2 * Math.PI * Math.random();
  const radius = Math.sqrt(1 - z * z);
  return new Vector(radius * Math.cos(turn), radius * Math.sin(turn), z);
}

/**
 * A vector whose components are each random between two limits.
 * @e2 randvec(number, number): vector
 */
export function vectorRandomBetween(low: number, high: number): Vec {
  return componentsRandom(vectorOf(low), high);
}
