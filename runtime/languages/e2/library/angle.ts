import { Angle } from "./values";

/**
 * An angle of a pitch, a yaw and a roll, of one number three times, or of zeros.
 * @e2 ang(): angle
 * @e2 ang(number): angle
 * @e2 ang(number, number, number): angle
 */
export function angleOf(pitch = 0, yaw = pitch, roll = pitch): Ang {
  return new Angle(pitch, yaw, roll);
}

/**
 * The x, y and z as pitch, yaw and roll.
 * @e2 ang(vector): angle
 */
export function angleOfVector(v: Vec): Ang {
  return new Angle(v.x, v.y, v.z);
}

/**
 * The pitch. Positive lowers the nose.
 * @e2 angle:pitch(): number
 */
export function anglePitch(a: Ang): number {
  return a.pitch;
}

/**
 * The yaw. Positive turns left.
 * @e2 angle:yaw(): number
 */
export function angleYaw(a: Ang): number {
  return a.yaw;
}

/**
 * The roll. Positive lowers the right side.
 * @e2 angle:roll(): number
 */
export function angleRoll(a: Ang): number {
  return a.roll;
}

/**
 * 1 if each component of the first is less than that of the second.
 * @e2 operator <(angle, angle): number
 */
export function angleBelow(a: Ang, b: Ang): number {
  return +(a.pitch < b.pitch && a.yaw < b.yaw && a.roll < b.roll);
}

/**
 * 1 if each component of the first is at most that of the second.
 * @e2 operator <=(angle, angle): number
 */
export function angleAtMost(a: Ang, b: Ang): number {
  return +(a.pitch <= b.pitch && a.yaw <= b.yaw && a.roll <= b.roll);
}

/**
 * 1 if each component of the first is greater than that of the second.
 * @e2 operator >(angle, angle): number
 */
export function angleAbove(a: Ang, b: Ang): number {
  return angleBelow(b, a);
}

/**
 * 1 if each component of the first is at least that of the second.
 * @e2 operator >=(angle, angle): number
 */
export function angleAtLeast(a: Ang, b: Ang): number {
  return angleAtMost(b, a);
}

/**
 * Brings degrees into the range from −180 up to 180.
 * @e2 angnorm(number): number
 * @e2 angnorm(angle): angle
 */
export function angleNormalized(value: Ang | number): Ang | number {
  return typeof value === "number" ? angnorm(value) : value.normalized();
}

/**
 * Turns the orientation about a world axis, by degrees, right-handed.
 * @e2 angle:rotateAroundAxis(vector, number): angle
 */
export function angleRotateAroundAxis(a: Ang, axis: Vec, degrees: number): Ang {
  return qRotation(axis, degrees).mul(a.toQuat()).toAngle();
}

/**
 * The orientation's +X, as a unit vector.
 * @e2 angle:forward(): vector
 */
export function angleForward(a: Ang): Vec {
  return a.forward();
}

/**
 * The orientation's −Y, as a unit vector.
 * @e2 angle:right(): vector
 */
export function angleRight(a: Ang): Vec {
  return a.right();
}

/**
 * The orientation's +Z, as a unit vector.
 * @e2 angle:up(): vector
 */
export function angleUp(a: Ang): Vec {
  return a.up();
}
