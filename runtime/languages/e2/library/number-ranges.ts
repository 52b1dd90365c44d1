import { flooredRemainder } from "./core-language";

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
 * The value, kept between a low and a high limit.
 * @e2 clamp(number, number, number): number
 */
export function numberClamp(value: number, low: number, high: number): number {
  return value > low ? Math.min(value, high) : Math.min(low, high);
}

/**
 * 1 if the value is between a low and a high limit, or on one.
 * @e2 inrange(number, number, number): number
 */
export function numberInRange(value: number, low: number, high: number): number {
  return low <= value && value <= high ? 1 : 0;
}

/**
 * Carries a value from one range, the next two numbers, to another, the last two.
 * @e2 remap(number, number, number, number, number): number
 */
export function numberRemap(value: number, low: number, high: number, newLow: number, newHigh: number): number {
  return ((value - low) * (newHigh - newLow)) / (high - low) + newLow;
}

/**
 * Goes from the first number to the second by a fraction, and stops at either end.
 * @e2 lerp(number, number, number): number
 */
export function numberLerp(from: number, to: number, fraction: number): number {
  return fraction > 1 ? to : fraction < 0 ? from : from + (to - from) * fraction;
}

/**
 * Wraps a value around, to lie between minus and plus a limit.
 * @e2 wrap(number, number): number
 */
export function numberWrap(value: number, limit: number): number {
  return flooredRemainder(value + limit, limit * 2) - limit;
}

/**
 * The remainder of a division. With a positive divisor, it has the sign of the first number.
 * @e2 mod(number, number): number
 */
export function numberMod(a: number, b: number): number {
  return flooredRemainder(a, a >= 0 ? b : -b);
}

/**
 * The number without its sign.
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
 * Rounds up.
 * @e2 ceil(number): number
 */
export const numberCeil = Math.ceil;

/**
 * Rounds up to some decimal places.
 * @e2 ceil(number, number): number
 */
export function numberCeilTo(value: number, decimals: number): number {
  const scale = numberDecimalScale(decimals);
  return Math.ceil(value * scale) / scale;
}

/**
 * Rounds down.
 * @e2 floor(number): number
 */
export const numberFloor = Math.floor;

/**
 * Rounds down to some decimal places.
 * @e2 floor(number, number): number
 */
export function numberFloorTo(value: number, decimals: number): number {
  const scale = numberDecimalScale(decimals);
  return Math.floor(value * scale) / scale;
}

/**
 * The nearest whole number. Halves go up.
 * @e2 round(number): number
 */
export function numberRound(value: number): number {
  return Math.floor(value + 0.5);
}

/**
 * Rounds to some decimal places. Halves go up.
 * @e2 round(number, number): number
 */
export function numberRoundTo(value: number, decimals: number): number {
  const scale = numberDecimalScale(decimals);
  return Math.floor(value * scale + 0.5) / scale;
}

/**
 * Rounds towards 0.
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
 * A random number from 0 up to a limit, or up to 1.
 * @e2 random(): number
 * @e2 random(number): number
 */
export function numberRandomBelow(limit = 1): number {
  return Math.random() * limit;
}

/**
 * A random number between two others.
 * @e2 random(number, number): number
 */
export function numberRandomBetween(low: number, high: number): number {
  return low + Math.random() * (high - low);
}

/**
 * A random whole number from 1 to a limit, inclusive.
 * @e2 randint(number): number
 */
export function numberRandomWhole(limit: number): number {
  return Math.floor(Math.random() * limit) + 1;
}

/**
 * A random whole number between two others, inclusive.
 * @e2 randint(number, number): number
 */
export function numberRandomWholeBetween(a: number, b: number): number {
  return Math.floor(Math.random() * (Math.abs(b - a) + 1)) + Math.min(a, b);
}
