import { Angle, Vector } from "../core/values";
import { componentsRandom } from "./componentwise";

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
 * A vector from x, y and z. A single number sets all three. With no arguments, all three are 0.
 * @e2 vec(): vector
 * @e2 vec(number): vector
 * @e2 vec(number, number, number): vector
 */
export function vectorOf(x = 0, y = x, z = x): Vec {
  return new Vector(x, y, z);
}

/**
 * A 3D vector from a 2D or a 4D vector. For a 2D vector, z is the number, or 0 if that is omitted.
 * @e2 vec(vector2): vector
 * @e2 vec(vector2, number): vector
 * @e2 vec(vector4): vector
 */
export function vectorOfTuple(components: number[], z = components[2] ?? 0): Vec {
  return new Vector(components[0], components[1], z);
}

/**
 * A vector whose x, y and z are the angle's pitch, yaw and roll.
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
 * The unit vector in the same direction. The zero vector returns zero.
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
 * Interpolates linearly between two vectors. The result is the first vector when the fraction is 0, and the second when
 * it is 1.
 * @e2 lerp(vector, vector, number): vector
 */
export function vectorLerp(from: Vec, to: Vec, fraction: number): Vec {
  return from.lerp(to, fraction);
}

/**
 * The vector after a right-handed rotation about an axis, by the given degrees.
 * @e2 vector:rotateAroundAxis(vector, number): vector
 */
export function vectorRotateAroundAxis(v: Vec, axis: Vec, degrees: number): Vec {
  return v.rotateAroundAxis(axis, degrees);
}

/**
 * The vector, rotated by an angle.
 * @e2 vector:rotate(angle): vector
 */
export function vectorRotate(v: Vec, rotation: Ang): Vec {
  return v.rotate(rotation);
}

/**
 * The vector, rotated by a pitch, a yaw and a roll in degrees.
 * @e2 vector:rotate(number, number, number): vector
 */
export function vectorRotateByComponents(v: Vec, pitch: number, yaw: number, roll: number): Vec {
  return v.rotate(new Angle(pitch, yaw, roll));
}

/**
 * The 2D vector of x and y divided by z. If z is 0, they are not divided.
 * @e2 vector:dehomogenized(): vector2
 */
export function vectorDehomogenized({ x, y, z }: Vec): number[] {
  return z === 0 ? [x, y] : [x / z, y / z];
}

/**
 * The angle whose forward direction is this vector, with no roll. Pitch and yaw are from 0 up to 360 degrees.
 * @e2 vector:toAngle(): angle
 */
export function vectorToAngle(v: Vec): Ang {
  if (v.x === 0 && v.y === 0) return new Angle(v.z > 0 ? 270 : 90, 0, 0);
  const { pitch, yaw } = v.toAngle();
  return new Angle(pitch < 0 ? pitch + 360 : pitch, yaw < 0 ? yaw + 360 : yaw, 0);
}

/**
 * The angle whose forward direction is this vector, and whose up direction is as close as possible to the other vector.
 * @e2 vector:toAngle(vector): angle
 */
export function vectorToAngleWithUp(forward: Vec, up: Vec): Ang {
  return quat(forward, up).toAngle();
}

/**
 * A unit vector in a random direction.
 * @e2 randvec(): vector
 */
export function vectorRandomDirection(): Vec {
  // Equally thick slices of a sphere have equal areas, so a uniform z gives a uniform direction.
  const z = 2 * Math.random() - 1;
  const azimuth = 2 * Math.PI * Math.random();
  const radius = Math.sqrt(1 - z * z);
  return new Vector(radius * Math.cos(azimuth), radius * Math.sin(azimuth), z);
}

/**
 * A vector whose components are each random between two limits.
 * @e2 randvec(number, number): vector
 */
export function vectorRandomBetween(low: number, high: number): Vec {
  return componentsRandom(vectorOf(low), high);
}
