/**
 * π, which is half a turn in radians.
 * @e2 _PI: number
 */
export const NUMBER_PI = Math.PI;

/**
 * 2π, which is a whole turn in radians.
 * @e2 _TAU: number
 */
export const NUMBER_TAU = 2 * Math.PI;

/**
 * π. This is an older form of `_PI`.
 * @e2 pi(): number
 */
export function numberPi(): number {
  return Math.PI;
}

/**
 * Converts degrees to radians.
 * @e2 toRad(number): number
 */
export function numberToRadians(degrees: number): number {
  return degrees * (Math.PI / 180);
}

/**
 * Converts radians to degrees.
 * @e2 toDeg(number): number
 */
export function numberToDegrees(radians: number): number {
  return radians * (180 / Math.PI);
}

/**
 * The sine of an angle in degrees.
 * @e2 sin(number): number
 */
export function numberSin(degrees: number): number {
  return Math.sin(degrees * (Math.PI / 180));
}

/**
 * The sine of an angle in radians.
 * @e2 sinr(number): number
 */
export const numberSinRadians = Math.sin;

/**
 * The cosecant of an angle in degrees.
 * @e2 csc(number): number
 */
export function numberCsc(degrees: number): number {
  return 1 / numberSin(degrees);
}

/**
 * The cosecant of an angle in radians.
 * @e2 cscr(number): number
 */
export function numberCscRadians(radians: number): number {
  return 1 / Math.sin(radians);
}

/**
 * The angle with this sine, in degrees.
 * @e2 asin(number): number
 */
export function numberAsin(value: number): number {
  return numberToDegrees(Math.asin(value));
}

/**
 * The angle with this sine, in radians.
 * @e2 asinr(number): number
 */
export const numberAsinRadians = Math.asin;

/**
 * The hyperbolic sine.
 * @e2 sinh(number): number
 * @e2 sinhr(number): number
 */
export const numberSinh = Math.sinh;

/**
 * The hyperbolic cosecant.
 * @e2 csch(number): number
 * @e2 cschr(number): number
 */
export function numberCsch(value: number): number {
  return 1 / Math.sinh(value);
}

/**
 * The cosine of an angle in degrees.
 * @e2 cos(number): number
 */
export function numberCos(degrees: number): number {
  return Math.cos(degrees * (Math.PI / 180));
}

/**
 * The cosine of an angle in radians.
 * @e2 cosr(number): number
 */
export const numberCosRadians = Math.cos;

/**
 * The secant of an angle in degrees.
 * @e2 sec(number): number
 */
export function numberSec(degrees: number): number {
  return 1 / numberCos(degrees);
}

/**
 * The secant of an angle in radians.
 * @e2 secr(number): number
 */
export function numberSecRadians(radians: number): number {
  return 1 / Math.cos(radians);
}

/**
 * The angle with this cosine, in degrees.
 * @e2 acos(number): number
 */
export function numberAcos(value: number): number {
  return numberToDegrees(Math.acos(value));
}

/**
 * The angle with this cosine, in radians.
 * @e2 acosr(number): number
 */
export const numberAcosRadians = Math.acos;

/**
 * The hyperbolic cosine.
 * @e2 cosh(number): number
 * @e2 coshr(number): number
 */
export const numberCosh = Math.cosh;

/**
 * The hyperbolic secant.
 * @e2 sech(number): number
 * @e2 sechr(number): number
 */
export function numberSech(value: number): number {
  return 1 / Math.cosh(value);
}

/**
 * The tangent of an angle in degrees.
 * @e2 tan(number): number
 */
export function numberTan(degrees: number): number {
  return Math.tan(degrees * (Math.PI / 180));
}

/**
 * The tangent of an angle in radians.
 * @e2 tanr(number): number
 */
export const numberTanRadians = Math.tan;

/**
 * The cotangent of an angle in degrees.
 * @e2 cot(number): number
 */
export function numberCot(degrees: number): number {
  return 1 / numberTan(degrees);
}

/**
 * The cotangent of an angle in radians.
 * @e2 cotr(number): number
 */
export function numberCotRadians(radians: number): number {
  return 1 / Math.tan(radians);
}

/**
 * The angle with this tangent, in degrees.
 * @e2 atan(number): number
 */
export function numberAtan(value: number): number {
  return numberToDegrees(Math.atan(value));
}

/**
 * The angle with this tangent, in radians.
 * @e2 atanr(number): number
 */
export const numberAtanRadians = Math.atan;

/**
 * The hyperbolic tangent.
 * @e2 tanh(number): number
 * @e2 tanhr(number): number
 */
export const numberTanh = Math.tanh;

/**
 * The hyperbolic cotangent.
 * @e2 coth(number): number
 * @e2 cothr(number): number
 */
export function numberCoth(value: number): number {
  return 1 / Math.tanh(value);
}

/**
 * The angle from the +X axis to a point, in degrees. The arguments are y and then x.
 * @e2 atan(number, number): number
 */
export function numberAtan2(y: number, x: number): number {
  return numberToDegrees(Math.atan2(y, x));
}

/**
 * The angle from the +X axis to a point, in radians. The arguments are y and then x.
 * @e2 atan2(number, number): number
 */
export const numberAtan2Radians = Math.atan2;
