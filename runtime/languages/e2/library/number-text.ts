import { complain } from "./errors";
import { stringTrim } from "./string";
import { numberText } from "./values";

/**
 * The number as text, to 14 significant digits.
 * @e2 toString(number): string
 * @e2 number:toString(): string
 */
export function numberToString(value: number): string {
  return numberText(value);
}

/**
 * The number as text in a base from 2 to 36. Only base 10 shows a fraction.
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

/** Reads a number as LuaJIT's `tonumber` does. */
export function numberParsed(text: string): number | undefined {
  const signed = stringTrim(text).toLowerCase();
  const sign = signed[0] === "-" ? -1 : 1;
  const digits = signed.replace(/^[+-]/, "");
  if (/^((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|0b[01]+)$/.test(digits)) return sign * Number(digits);
  if (digits === "inf" || digits === "infinity") return sign * Infinity;
  if (digits === "nan") return NaN;
  const [, whole, fraction = "", power = "0"] = /^0x([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/.exec(digits) ?? [];
  if (!whole && !fraction) return undefined;
  return sign * Number.parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
}

/**
 * The number that the text spells, in the given base or in base 10, or else 0.
 * @e2 string:toNumber(): number
 * @e2 string:toNumber(number): number
 */
export function stringToNumber(text: string, base = 10): number {
  if (!(base >= 2 && base <= 36)) return complain("Base out of range", 0);
  const radix = Math.floor(base);
  if (radix === 10) return numberParsed(text) ?? 0;
  const form = radix === 16 ? /^([+-]?)(?:0x)?([\da-f]+)$/i : /^([+-]?)([\da-z]+)$/i;
  const [, sign, digits] = form.exec(stringTrim(text)) ?? [];
  if (!digits || [...digits].some((digit) => Number.parseInt(digit, 36) >= radix)) return 0;
  return Number.parseInt(sign + digits, radix);
}
