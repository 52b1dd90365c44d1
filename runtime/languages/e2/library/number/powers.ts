/**
 * The base of natural logarithms.
 * @e2 _E: number
 */
export const NUMBER_E = Math.E;

/**
 * The golden ratio.
 * @e2 _PHI: number
 */
export const NUMBER_PHI = (1 + Math.sqrt(5)) / 2;

/**
 * Infinity.
 * @e2 _INF: number
 */
export const NUMBER_INFINITY = Infinity;

/**
 * The base of natural logarithms. This is an older form of `_E`.
 * @e2 e(): number
 */
export function numberE(): number {
  return Math.E;
}

/**
 * Infinity. This is an older form of `_INF`.
 * @e2 inf(): number
 */
export function numberInfinity(): number {
  return Infinity;
}

/**
 * The factorial: the product of the integers from 1 to this number.
 * @e2 factorial(number): number
 */
export function numberFactorial(value: number): number {
  if (value < 0) return NaN;
  if (value > 170) return Infinity;
  let product = 1;
  for (let factor = 2; factor <= value; factor++) product *= factor;
  return product;
}

/**
 * The square root.
 * @e2 sqrt(number): number
 */
export const numberSqrt = Math.sqrt;

/**
 * The root of the given degree; `cbrt` is the cube root. A negative number has no root, and returns NaN.
 * @e2 root(number, number): number
 * @e2 cbrt(number): number
 */
export function numberRoot(value: number, degree = 3): number {
  return value ** (1 / degree);
}

/**
 * `_E` to the power of the number.
 * @e2 exp(number): number
 */
export const numberExp = Math.exp;

/**
 * Splits a number into a mantissa (x) and an exponent (y), so that the number is x × 2^y. The mantissa's magnitude is
 * at least 0.5 and less than 1.
 * @e2 frexp(number): vector2
 */
export function numberFrexp(value: number): number[] {
  if (value === 0 || !Number.isFinite(value)) return [value, 0];
  let fraction = value;
  let exponent = 0;
  for (; Math.abs(fraction) >= 1; exponent++) fraction /= 2;
  for (; Math.abs(fraction) < 0.5; exponent--) fraction *= 2;
  return [fraction, exponent];
}

/**
 * The natural logarithm.
 * @e2 ln(number): number
 */
export const numberLn = Math.log;

/**
 * The logarithm to the given base, or to base 2.
 * @e2 log(number, number): number
 * @e2 log2(number): number
 */
export function numberLog(value: number, base = 2): number {
  return Math.log(value) / Math.log(base);
}

/**
 * The logarithm to base 10.
 * @e2 log10(number): number
 */
export const numberLog10 = Math.log10;
