import { isHandleType } from "../../../../protocol/e2-types";
import { handleText } from "../api/handles";
import type { ApiHandle } from "../core/bridge";
import { caughtMessage, raise, softError } from "../core/errors";
import { formatExponential, formatFixed, formatGeneral, formatSign, numberText } from "../core/number-text";
import type { TypeName } from "../core/values";
import { parseLuaNumber } from "./parse-number";

/** Formats a number as C's `%a` does, without the `0x`. */
function formatHexFloat(size: number, precision?: number): string {
  let fraction = size;
  let exponent = 0;
  for (; fraction >= 2; exponent++) fraction /= 2;
  for (; fraction > 0 && fraction < 1; exponent--) fraction *= 2;
  const scale = 16 ** Math.min(precision ?? 13, 13);
  const [whole, rest = ""] = (Math.round(fraction * scale) / scale).toString(16).split(".");
  const places = rest.padEnd(precision ?? 0, "0");
  return `${whole}${places && "."}${places}p${exponent < 0 ? "" : "+"}${exponent}`;
}

/** Zero padding goes between the prefix and the digits. */
type Formatted = [prefix: string, digits: string];

function formatInteger(value: number, kind: string, flags: string, precision = 1): Formatted {
  const whole = Math.abs(value) < 2 ** 64 ? BigInt(Math.trunc(value)) : -(2n ** 63n);
  const isSigned = kind === "d" || kind === "i";
  const size = isSigned ? (whole < 0 ? -whole : whole) : whole < 0 ? whole + 2n ** 64n : whole;
  const digits = (size ? size.toString(kind === "x" ? 16 : kind === "o" ? 8 : 10) : "").padStart(precision, "0");
  if (isSigned) return [formatSign(Number(whole), flags), digits];
  if (!flags.includes("#")) return ["", digits];
  return [kind === "x" && size ? "0x" : kind === "o" && digits[0] !== "0" ? "0" : "", digits];
}

function formatFloat(value: number, kind: string, flags: string, precision?: number): Formatted {
  const sign = formatSign(value, flags);
  const size = Math.abs(value);
  if (!Number.isFinite(size)) return [Number.isNaN(size) ? "" : sign, numberText(size)];
  if (kind === "a") return [`${sign}0x`, formatHexFloat(size, precision)];
  const keepsPoint = flags.includes("#");
  const write: typeof formatGeneral = kind === "f" ? formatFixed : kind === "e" ? formatExponential : formatGeneral;
  const digits = write(size, precision, keepsPoint);
  return [sign, keepsPoint && !digits.includes(".") ? digits.replace(/e|$/, ".$&") : digits];
}

/** Quotes a string as Lua's `%q` does. */
export function formatQuoted(text: string): string {
  const escaped = text.replace(/["\\]|[^ -~\x80-\xff]/g, (byte, at: number) => {
    if ('"\\\n'.includes(byte)) return `\\${byte}`;
    return `\\${String(byte.charCodeAt(0)).padStart(/\d/.test(text.charAt(at + 1)) ? 3 : 1, "0")}`;
  });
  return `"${escaped}"`;
}

/** Like Garry's Mod's `tostring`, but with the type's name in place of an address. */
function formatAsText(value: unknown, type: TypeName): string {
  if (type === "string") return value as string;
  if (type === "number") return numberText(value as number);
  if (isHandleType(type)) return handleText(value as ApiHandle | null);
  const { x, y, z, pitch, yaw, roll } = Object(value) as Vec & Ang;
  if (type === "vector") return [x, y, z].map((component) => formatFloat(component, "f", "").join("")).join(" ");
  if (type === "angle")
    return [pitch, yaw, roll].map((component) => formatFloat(component, "f", "", 3).join("")).join(" ");
  return type;
}

function formatNumber(value: number, letter: string, flags: string, width: number, precision?: number): string {
  if (letter === "c") return String.fromCharCode(value & 255);
  const kind = letter.toLowerCase();
  const isInteger = "diuox".includes(kind);
  const [prefix, digits] = (isInteger ? formatInteger : formatFloat)(value, kind, flags, precision);
  const takesZeros = isInteger ? precision === undefined : Number.isFinite(value);
  const hasZeros = takesZeros && flags.includes("0") && !flags.includes("-");
  const text = prefix + (hasZeros ? digits.padStart(width - prefix.length, "0") : digits);
  return kind === letter ? text : text.toUpperCase();
}

/**
 * A string formatted from a template, as by C's `printf`: `format("%s: %.2f", Name, Speed)`. `%q` quotes a string.
 * @e2 format(string, ...): string
 */
export function formatString(template: string, values: unknown[], types: TypeName[]): string {
  let used = 0;
  const fill = (whole: string, flags: string, width: string, places: string | undefined, letter: string): string => {
    if (whole === "%%") return "%";
    if (!/[aAcdeEfFgGioqsuxX]/.test(letter)) raise(`invalid option '${whole}' to 'format'`);
    const value = values[used];
    const type = types[used++];
    const fail = (reason: string): never => raise(`bad argument #${used + 1} to 'format' (${reason})`);
    if (used > values.length) fail("value expected");
    if (letter === "q") return formatQuoted(formatAsText(value, type));
    const precision = places === undefined ? undefined : Number(places);
    let text: string;
    if (letter === "s") text = formatAsText(value, type).slice(0, precision);
    else {
      const amount = type === "string" ? parseLuaNumber(value as string) : value;
      if (typeof amount !== "number") return fail(`number expected, got ${type}`);
      text = formatNumber(amount, letter, flags, Number(width), precision);
    }
    return flags.includes("-") ? text.padEnd(Number(width)) : text.padStart(Number(width));
  };
  try {
    return template.replace(/%([-+ #0]*)(\d{0,2})(?:\.(\d{0,2}))?(.?)/gs, fill);
  } catch (error) {
    return softError(caughtMessage(error), "");
  }
}
