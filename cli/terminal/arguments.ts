/** Parsers for the values of flags. */
import { InvalidArgumentError } from "commander";
import type { SignalValue } from "../../runtime/index";
import { MAX_VARIATIONS, type VariedSettings } from "../../runtime/lab/index";
import { DECIMAL } from "../../runtime/text/index";

const isNumber = (text: string): boolean => DECIMAL.test(text.trim());

export function numberIn(min: number, max: number, kind: "number" | "whole number"): (text: string) => number {
  return (text) => {
    const value = isNumber(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max && (kind === "number" || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Expected a ${kind} from ${min} to ${max}.`);
  };
}

/**
 * Parses a number, `true`, `false`, or `x,y,z` with optional brackets. Anything else, or anything in double quotes, is
 * a string.
 */
function parseSignalValue(text: string): SignalValue {
  if (text === "true" || text === "false") return text === "true";
  if (isNumber(text)) return Number(text);
  const parts = text.replace(/^[[(](.*)[\])]$/, "$1").split(",");
  if (parts.length === 3 && parts.every(isNumber)) return [Number(parts[0]), Number(parts[1]), Number(parts[2])];
  return text.replace(/^"(.*)"$/s, "$1");
}

/** Parses `a,b,c`, or `from:to:count` for evenly spaced numbers. */
export function valueList(text: string): VariedSettings[string] {
  const range = text.split(":");
  if (range.length === 1) {
    const words = text.split(",").map((word) => word.trim());
    if (words.includes("")) throw new InvalidArgumentError("A value is missing.");
    return words.map((word) => (isNumber(word) ? Number(word) : word === "true" || (word !== "false" && word)));
  }
  const [from, to, count] = range.map(Number);
  if (range.length !== 3 || !range.every(isNumber) || !Number.isInteger(count) || count < 2 || count > MAX_VARIATIONS)
    throw new InvalidArgumentError(
      `A range is FROM:TO:COUNT, such as 50:200:4, with a count from 2 to ${MAX_VARIATIONS}.`,
    );
  return Array.from({ length: count }, (_, i) => Number((from + ((to - from) * i) / (count - 1)).toPrecision(12)));
}

/** The parser of a repeated flag whose argument is `NAME=VALUE`. */
const assignments =
  <Value>(parseValue: (text: string) => Value, example: string) =>
  (text: string, previous: Record<string, Value> = {}): Record<string, Value> => {
    const at = text.indexOf("=");
    if (at < 1) throw new InvalidArgumentError(`Expected ${example}.`);
    return { ...previous, [text.slice(0, at).trim()]: parseValue(text.slice(at + 1)) };
  };

export const addAssignment = assignments(parseSignalValue, "SIGNAL=VALUE, such as chip.Height=200");

export const addVaried = assignments(valueList, "SETTING=VALUES, such as base.mass=50,100 or base.mass=50:200:4");

export function numberList(text: string): number[] {
  const parts = text.replace(/^\s*\[(.*)\]\s*$/, "$1").split(",");
  if (!parts.every((part) => isNumber(part) && Number.isFinite(Number(part))))
    throw new InvalidArgumentError("Expected numbers with commas between them, such as 10,1,0.5.");
  return parts.map(Number);
}

export function svgName(text: string): string {
  if (/\.(png|jpe?g|gif|webp|bmp|pdf)$/i.test(text))
    throw new InvalidArgumentError("A plot is written as SVG, so its name should end in .svg.");
  return text;
}

export const addItem = (text: string, previous: string[] = []): string[] => [
  ...previous,
  ...text.split(",").map((item) => item.trim()),
];

export function addPackage(text: string, previous: Record<string, string> = {}): Record<string, string> {
  const [, name, folder] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Expected NAME=FOLDER, such as ur_description=src/ur_description.");
  return { ...previous, [name]: folder };
}
