import { Limit } from "../../protocol/index";
import { Ang } from "../math/ang";
import { Quat } from "../math/quat";
import { Vec } from "../math/vec";
import { Body } from "./body";
import { host, stringify } from "./bridge";
import { Handle } from "./game-api";

const MAX_ITEMS = 20;
const MAX_DEPTH = 3;

function list<T>(items: Iterable<T>, describe: (item: T) => string): string {
  const parts: string[] = [];
  for (const item of items) if (parts.push(parts.length < MAX_ITEMS ? describe(item) : "…") > MAX_ITEMS) break;
  return parts.join(", ");
}

/** @internal Formats a value as text, and truncates deep or long values. */
export function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return depth ? stringify(value) : value;
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value !== "object" || value === null) return String(value);
  if ([Vec, Ang, Quat, Body, Handle, Error, Date, RegExp].some((type) => value instanceof type))
    return value.toString();
  if (depth === MAX_DEPTH) return "…";
  const inner = (item: unknown): string => show(item, depth + 1);
  if (Array.isArray(value) || value instanceof Set || value instanceof Map || ArrayBuffer.isView(value)) {
    return `[${list(Symbol.iterator in value ? (value as unknown[]) : [], inner)}]`;
  }
  const fields = Object.entries(value);
  if (fields.length === 0 && "value" in value) fields.push(["value", value.value]);
  return fields.length ? `{ ${list(fields, ([key, item]) => `${key}: ${inner(item)}`)} }` : "{}";
}

function lineOf(values: unknown[]): string {
  const text = values.map((value) => show(value)).join(" ");
  return stringify(text.slice(0, Limit.Text + 1));
}

/** Writes a line to the chip's log. The values are separated by spaces, and their units are not converted. */
export function print(...values: unknown[]): void {
  host.logInfo(lineOf(values));
}

function warn(...values: unknown[]): void {
  host.logWarning(lineOf(values));
}

/** Writes to the chip's log as `print` does. `warn` and `error` mark the line as a warning. */
export const console: Record<"log" | "info" | "debug" | "warn" | "error", (...values: unknown[]) => void> = {
  log: print,
  info: print,
  debug: print,
  warn,
  error: warn,
};
