import { softError } from "../core/errors";
import { stringTrim } from "./string";

/** Parses a number as LuaJIT's `tonumber` does. */
export function parseLuaNumber(text: string): number | undefined {
  if (/^-?\d+(\.\d+)?$/.test(text)) return +text;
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
 * Parses the string as a number in the given base, or in base 10. Returns 0 if the string is not a number.
 * @e2 string:toNumber(): number
 * @e2 string:toNumber(number): number
 */
export function stringToNumber(text: string, base = 10): number {
  if (!(base >= 2 && base <= 36)) return softError("Base out of range", 0);
  const radix = Math.floor(base);
  if (radix === 10) return parseLuaNumber(text) ?? 0;
  const form = radix === 16 ? /^([+-]?)(?:0x)?([\da-f]+)$/i : /^([+-]?)([\da-z]+)$/i;
  const [, sign, digits] = form.exec(stringTrim(text)) ?? [];
  if (!digits || [...digits].some((digit) => Number.parseInt(digit, 36) >= radix)) return 0;
  return Number.parseInt(sign + digits, radix);
}
