export const RADIANS = Math.PI / 180;
export const DEGREES = 180 / Math.PI;

/** Formats a component of a vector, angle or quaternion for `print`, with at most six significant digits. */
export const formatComponent = (value: number): string => String(Number(Number(value).toPrecision(6)));

/** The `Symbol.toPrimitive` of vectors, angles and quaternions. Without it, `v * 2` would silently give NaN. */
export function toPrimitiveString(value: object, hint: string): string {
  if (hint !== "number") return value.toString();
  throw new TypeError(`${value.toString()} is not a number. Use .add(), .sub(), .mul() and .div() for arithmetic`);
}

/** Limits `value` to the range from `min` to `max`. The unit is that of the arguments. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Wraps an angle in degrees into the range from −180 up to 180. Use it on a difference of angles. */
export function angnorm(degrees: number): number {
  return degrees - 360 * Math.floor((degrees + 180) / 360);
}

/** Converts degrees to radians. */
export function toRad(degrees: number): number {
  return degrees * RADIANS;
}

/** Converts radians to degrees. */
export function toDeg(radians: number): number {
  return radians * DEGREES;
}
