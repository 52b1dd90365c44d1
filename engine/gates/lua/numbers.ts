/** The arithmetic and the number formats of Garry's Mod's Lua, from operations that every JavaScript engine rounds alike. */
import { exp, log } from "../../math/exp";
import { atan2Deg } from "../../math/trig";

/** Lua's `%`: the result has the sign of the divisor. */
export const flooredModulo = (a: number, b: number): number => a - Math.floor(a / b) * b;

/** The same direction, in [−180, 180). */
export const normalizeAngle = (degrees: number): number => flooredModulo(degrees + 180, 360) - 180;

export const roundHalfUp = (value: number): number => Math.floor(value + 0.5);

export const asinDeg = (sine: number): number => atan2Deg(sine, Math.sqrt((1 - sine) * (1 + sine)));
export const acosDeg = (cosine: number): number => atan2Deg(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);

/** 1.5 · 2⁵². A sum of this size has no bits left for a fraction. */
const ROUNDING_BIAS = 6_755_399_441_055_744;

/** LuaJIT's conversion for bit operations: rounds half to even, and keeps the low 32 bits. */
export const toBits = (value: number): number => (value + ROUNDING_BIAS - ROUNDING_BIAS) | 0;

/** Whole and half exponents use products and a square root, so that a result such as 9^1.5 is exact. */
export function power(base: number, exponent: number): number {
  if (exponent < 0) return 1 / power(base, -exponent);
  if (!Number.isInteger(2 * exponent)) return base === 0 ? 0 : exp(exponent * log(base));
  let result = Number.isInteger(exponent) ? 1 : Math.sqrt(base);
  let square = base;
  for (let left = Math.floor(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2) result *= square;
    square *= square;
  }
  return result;
}

/** Exact for a power of ten, so that rounding the result down counts digits. */
export function log10(value: number): number {
  const estimate = log(value) / Math.LN10;
  const whole = Math.round(estimate);
  return Number(`1e${whole}`) === value ? whole : estimate;
}

/** Lua's `tostring` for a finite number, which is C's `%.14g`. */
export function formatNumber(value: number): string {
  const [digits, written] = value.toExponential(13).split("e");
  const exponent = Number(written);
  if (exponent >= -4 && exponent < 14) return String(Number(value.toPrecision(14)));
  return `${Number(digits)}e${written[0]}${written.slice(1).padStart(2, "0")}`;
}

const isSpace = (byte: string): boolean => byte === " " || (byte >= "\t" && byte <= "\r");

/** JavaScript's own `trim` would also remove the byte 0xA0, which is part of many UTF-8 characters. */
export function trim(bytes: string): string {
  let [start, end] = [0, bytes.length];
  while (start < end && isSpace(bytes[start])) start++;
  while (end > start && isSpace(bytes[end - 1])) end--;
  return bytes.slice(start, end);
}

/** LuaJIT's `tonumber`, for decimal, binary and hexadecimal digits. Returns 0 for any other text. */
export function parseNumber(bytes: string): number {
  const text = trim(bytes).toLowerCase();
  const sign = text[0] === "-" ? -1 : 1;
  const digits = text.replace(/^[+-]/, "");
  if (/^(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|0b[01]+)$/.test(digits)) return sign * Number(digits);
  const [, whole = "", fraction = "", shift = 0] =
    /^0x([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d{1,9}))?$/.exec(digits) ?? [];
  return sign * Number(`0x0${whole}${fraction}`) * power(2, Number(shift) - 4 * fraction.length);
}
