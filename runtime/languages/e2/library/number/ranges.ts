function numberDecimalScale(decimals: number): number {
  return 10 ** Math.floor(decimals + 0.5);
}

/**
 * The lesser of two numbers.
 * @e2 min(number, number): number
 */
export function numberMin(a: number, b: number): number {
  // biome-ignore lint/complexity/useMathMinMax: as in LuaJIT, a NaN on either side gives the second number.
  return a < b ? a : b;
}

/**
 * The least of the numbers.
 * @e2 min(number, number, number): number
 * @e2 min(number, number, number, number): number
 */
export function numberMinOfMany(a: number, b: number, c: number, d = c): number {
  return numberMin(numberMin(numberMin(a, b), c), d);
}

/**
 * The greater of two numbers.
 * @e2 max(number, number): number
 */
export function numberMax(a: number, b: number): number {
  // biome-ignore lint/complexity/useMathMinMax: as in LuaJIT, a NaN on either side gives the second number.
  return a > b ? a : b;
}

/**
 * The greatest of the numbers.
 * @e2 max(number, number, number): number
 * @e2 max(number, number, number, number): number
 */
export function numberMaxOfMany(a: number, b: number, c: number, d = c): number {
  return numberMax(numberMax(numberMax(a, b), c), d);
}

/**
 * The value, limited to the range from a low to a high bound.
 * @e2 clamp(number, number, number): number
 */
export function numberClamp(value: number, low: number, high: number): number {
  return value > low ? Math.min(value, high) : Math.min(low, high);
}

/**
 * 1 if the value is between a low and a high bound, inclusive.
 * @e2 inrange(number, number, number): number
 */
export function numberInRange(value: number, low: number, high: number): number {
  return low <= value && value <= high ? 1 : 0;
}

/**
 * Maps a value linearly from one range to another. The second and third arguments are the old range, and the last two
 * are the new range.
 * @e2 remap(number, number, number, number, number): number
 */
export function numberRemap(value: number, low: number, high: number, newLow: number, newHigh: number): number {
  return ((value - low) * (newHigh - newLow)) / (high - low) + newLow;
}

/**
 * Interpolates linearly from the first number to the second. The fraction is clamped to the range from 0 to 1.
 * @e2 lerp(number, number, number): number
 */
export function numberLerp(from: number, to: number, fraction: number): number {
  return fraction > 1 ? to : fraction < 0 ? from : from + (to - from) * fraction;
}

/**
 * The value, wrapped into the range from minus the limit to plus the limit.
 * @e2 wrap(number, number): number
 */
export function numberWrap(value: number, limit: number): number {
  return flooredRemainder(value + limit, limit * 2) - limit;
}

/**
 * The remainder of a division. With a positive divisor, the result has the sign of the dividend.
 * @e2 mod(number, number): number
 */
export function numberMod(a: number, b: number): number {
  return flooredRemainder(a, a >= 0 ? b : -b);
}

/**
 * The absolute value.
 * @e2 abs(number): number
 */
export const numberAbs = Math.abs;

/**
 * 1 for a positive number, -1 for a negative one, and otherwise 0.
 * @e2 sign(number): number
 */
export function numberSign(value: number): number {
  return value > 0 ? 1 : value < 0 ? -1 : 0;
}

/**
 * The number, rounded up to an integer.
 * @e2 ceil(number): number
 */
export const numberCeil = Math.ceil;

/**
 * The number, rounded up to the given decimal places.
 * @e2 ceil(number, number): number
 */
export function numberCeilTo(value: number, decimals: number): number {
  const scale = numberDecimalScale(decimals);
  return Math.ceil(value * scale) / scale;
}

/**
 * The number, rounded down to an integer.
 * @e2 floor(number): number
 */
export const numberFloor = Math.floor;

/**
 * The number, rounded down to the given decimal places.
 * @e2 floor(number, number): number
 */
export function numberFloorTo(value: number, decimals: number): number {
  const scale = numberDecimalScale(decimals);
  return Math.floor(value * scale) / scale;
}

/**
 * The nearest integer. A half rounds up.
 * @e2 round(number): number
 */
export function numberRound(value: number): number {
  return Math.floor(value + 0.5);
}

/**
 * The number, rounded to the given decimal places. A half rounds up.
 * @e2 round(number, number): number
 */
export function numberRoundTo(value: number, decimals: number): number {
  const scale = numberDecimalScale(decimals);
  return Math.floor(value * scale + 0.5) / scale;
}

/**
 * The number, rounded towards 0 to an integer.
 * @e2 int(number): number
 */
export const numberInt = Math.trunc;

/**
 * The part after the decimal point, with the number's sign.
 * @e2 frac(number): number
 */
export function numberFrac(value: number): number {
  return value - Math.trunc(value);
}

/**
 * 1 if the number is neither infinite nor NaN.
 * @e2 isfinite(number): number
 */
export function numberIsFinite(value: number): number {
  return Number.isFinite(value) ? 1 : 0;
}

/**
 * 1 for infinity, -1 for minus infinity, and otherwise 0.
 * @e2 isinf(number): number
 */
export function numberIsInfinite(value: number): number {
  return value === Infinity ? 1 : value === -Infinity ? -1 : 0;
}

/**
 * 1 if the number is NaN.
 * @e2 isnan(number): number
 */
export function numberIsNaN(value: number): number {
  return Number.isNaN(value) ? 1 : 0;
}

/**
 * A random number from 0 up to, but not including, a limit. The default limit is 1.
 * @e2 random(): number
 * @e2 random(number): number
 */
export function numberRandomBelow(limit = 1): number {
  return Math.random() * limit;
}

/**
 * A random number between two bounds.
 * @e2 random(number, number): number
 */
export function numberRandomBetween(low: number, high: number): number {
  return low + Math.random() * (high - low);
}

/**
 * A random integer from 1 to a limit, inclusive.
 * @e2 randint(number): number
 */
export function numberRandomInteger(limit: number): number {
  return Math.floor(Math.random() * limit) + 1;
}

/**
 * A random integer between two bounds, inclusive.
 * @e2 randint(number, number): number
 */
export function numberRandomIntegerBetween(a: number, b: number): number {
  return Math.floor(Math.random() * (Math.abs(b - a) + 1)) + Math.min(a, b);
}

/** Lua's `%`: the result has the sign of the divisor. */
export function flooredRemainder(dividend: number, divisor: number): number {
  return dividend - Math.floor(dividend / divisor) * divisor;
}
