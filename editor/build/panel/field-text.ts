/** A setting's value as the text of a field, and back. */
import { parse } from "jsonc-parser";
import type { JsonSchema } from "../schema";

/** Text that is neither a number nor JSON stays text. Where that does not fit, the scene's schema says why. */
export function fromText(text: string, { type }: JsonSchema): unknown {
  if (text.trim() === "") return undefined;
  if (type === "string") return text;
  if (Number.isFinite(Number(text))) return Number(text);
  const errors: never[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  return errors.length ? text : value;
}

/** Text is in quotation marks only where it would otherwise read as something else. */
export function asText(value: unknown, schema: JsonSchema = {}): string {
  if (value === undefined) return "";
  return typeof value === "string" && fromText(value, schema) === value ? value : JSON.stringify(value);
}

/** For a value that was computed, and not typed. */
export const asRoundedText = (value: unknown): string =>
  typeof value === "string"
    ? value
    : (JSON.stringify(value, (_, each) => (typeof each === "number" ? Number(each.toPrecision(6)) : each)) ?? "");

/** Whether the engine uses another value than the given one, by more than its single precision explains. */
export function isOverruled(given: unknown, inEffect: unknown): boolean {
  if (Array.isArray(given) && Array.isArray(inEffect)) return given.some((each, i) => isOverruled(each, inEffect[i]));
  if (typeof given === "boolean") return inEffect === !given;
  if (typeof given !== "number" || typeof inEffect !== "number") return false;
  return Math.abs(given - inEffect) > 1e-4 * (Math.abs(given) + 1);
}
