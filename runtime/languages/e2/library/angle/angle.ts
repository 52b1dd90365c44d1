import { Angle } from "../core/values";

/**
 * An angle from a pitch, a yaw and a roll, in degrees. A single number sets all three. With no arguments, all three are
 * 0.
 * @e2 ang(): angle
 * @e2 ang(number): angle
 * @e2 ang(number, number, number): angle
 */
export function angleOf(pitch = 0, yaw = pitch, roll = pitch): Ang {
  return new Angle(pitch, yaw, roll);
}

/**
 * An angle whose pitch, yaw and roll are the vector's x, y and z.
 * @e2 ang(vector): angle
 */
export function angleOfVector(v: Vec): Ang {
  return new Angle(v.x, v.y, v.z);
}

/**
 * The pitch, in degrees. A positive pitch lowers the nose.
 * @e2 angle:pitch(): number
 */
export function anglePitch(a: Ang): number {
  return a.pitch;
}

/**
 * The yaw, in degrees. A positive yaw turns left.
 * @e2 angle:yaw(): number
 */
export function angleYaw(a: Ang): number {
  return a.yaw;
}

/**
 * The roll, in degrees. A positive roll lowers the right side.
 * @e2 angle:roll(): number
 */
export function angleRoll(a: Ang): number {
  return a.roll;
}

/**
 * 1 if every component of the left angle is less than the same component of the right angle.
 * @e2 operator <(angle, angle): number
 */
export function angleLessThan(a: Ang, b: Ang): number {
  return +(a.pitch < b.pitch && a.yaw < b.yaw && a.roll < b.roll);
}

/**
 * 1 if every component of the left angle is less than or equal to the same component of the right angle.
 * @e2 operator <=(angle, angle): number
 */
export function angleAtMost(a: Ang, b: Ang): number {
  return +(a.pitch <= b.pitch && a.yaw <= b.yaw && a.roll <= b.roll);
}

/**
 * 1 if every component of the left angle is greater than the same component of the right angle.
 * @e2 operator >(angle, angle): number
 */
export function angleGreaterThan(a: Ang, b: Ang): number {
  return angleLessThan(b, a);
}

/**
 * 1 if every component of the left angle is greater than or equal to the same component of the right angle.
 * @e2 operator >=(angle, angle): number
 */
export function angleAtLeast(a: Ang, b: Ang): number {
  return angleAtMost(b, a);
}

/**
 * The degrees, or each component of the angle, wrapped into the range from −180 up to 180.
 * @e2 angnorm(number): number
 * @e2 angnorm(angle): angle
 */
export function angleNormalized(value: Ang | number): Ang | number {
  return typeof value === "number" ? angnorm(value) : value.normalized();
}

/**
 * The orientation after a right-handed rotation about a world axis, by the given degrees.
 * @e2 angle:rotateAroundAxis(vector, number): angle
 */
export function angleRotateAroundAxis(a: Ang, axis: Vec, degrees: number): Ang {
  return qRotation(axis, degrees).mul(a.toQuat()).toAngle();
}

/**
 * The orientation's forward direction (its +X axis), as a unit vector.
 * @e2 angle:forward(): vector
 */
export function angleForward(a: Ang): Vec {
  return a.forward();
}

/**
 * The orientation's right direction (its −Y axis), as a unit vector.
 * @e2 angle:right(): vector
 */
export function angleRight(a: Ang): Vec {
  return a.right();
}

/**
 * The orientation's up direction (its +Z axis), as a unit vector.
 * @e2 angle:up(): vector
 */
export function angleUp(a: Ang): Vec {
  return a.up();
}
