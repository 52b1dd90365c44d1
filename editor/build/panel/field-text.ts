/** Converts between a setting's value and the text of its field. */
import { parse } from "jsonc-parser";
import type { JsonSchema } from "../../../runtime/scene/index";

/** Text that is neither a number nor JSON is returned as a string. If the key takes no string, loading reports that. */
export function fromText(text: string, { type }: JsonSchema): unknown {
  if (text.trim() === "") return undefined;
  if (type === "string") return text;
  // A list of numbers may be typed without its brackets.
  const numbers = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (type === "array" && numbers.every(Number.isFinite)) return numbers;
  if (Number.isFinite(Number(text))) return Number(text);
  const errors: never[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  return errors.length ? text : value;
}

/** A string is quoted only if `fromText` would otherwise read it as another value. */
export function asText(value: unknown, schema: JsonSchema = {}): string {
  if (value === undefined) return "";
  return typeof value === "string" && fromText(value, schema) === value ? value : JSON.stringify(value);
}

/** Rounds numbers to six digits. This is for computed values, and not for those that the user has typed. */
export const asRoundedText = (value: unknown): string =>
  typeof value === "string"
    ? value
    : (JSON.stringify(value, (_, each) => (typeof each === "number" ? Number(each.toPrecision(6)) : each)) ?? "");

/** Whether the value in effect differs from the given one by more than single-precision rounding. */
export function isOverridden(given: unknown, inEffect: unknown): boolean {
  if (Array.isArray(given) && Array.isArray(inEffect)) return given.some((each, i) => isOverridden(each, inEffect[i]));
  if (typeof given === "boolean") return inEffect === !given;
  if (typeof given !== "number" || typeof inEffect !== "number") return false;
  return Math.abs(given - inEffect) > 1e-4 * (Math.abs(given) + 1);
}
