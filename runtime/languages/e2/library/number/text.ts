import { numberText } from "../core/number-text";

/**
 * The number as a string, to 14 significant digits.
 * @e2 toString(number): string
 * @e2 number:toString(): string
 */
export function numberToString(value: number): string {
  return numberText(value);
}

/**
 * The number as a string in a base from 2 to 36. Only base 10 includes the fractional part.
 * @e2 toString(number, number): string
 * @e2 number:toString(number): string
 */
export function numberToBase(value: number, base: number): string {
  if (value < 0) return `-${numberToBase(-value, base)}`;
  const radix = Math.floor(base);
  if (radix === 10) return numberText(value);
  if (!(radix >= 2 && radix <= 36 && value >= 1)) return "0";
  return value === Infinity ? "inf" : BigInt(Math.floor(value)).toString(radix).toUpperCase();
}
