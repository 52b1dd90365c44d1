/** JSON as Garry's Mod writes it, where a vector is the string "[1 2 3]" and an angle is "{1 2 3}". */

import { arrayEntries, itemComponents, tableEntries } from "../core/collections";
import { caughtMessage, raise } from "../core/errors";
import { numberText } from "../core/number-text";
import { Angle, type E2Array, type Table, type TypedValue, type TypeName, Vector } from "../core/values";

const jsonState = { message: "" };

/**
 * The error message of the last `jsonEncode` call that failed.
 * @e2 jsonError(): string
 */
export function jsonLastError(): string {
  return jsonState.message;
}

/** Keys that count from 1 without a gap make a JSON array. Any other keys make an object. */
function jsonContainer(entries: [number | string, unknown][]): unknown {
  const kept = entries.filter((entry) => entry[1] !== undefined);
  return kept.every(([key], index) => key === index + 1) ? kept.map((entry) => entry[1]) : Object.fromEntries(kept);
}

function jsonDataOf(type: TypeName, value: unknown, parents: unknown[]): unknown {
  if (type === "number" || type === "string") return value;
  if (type === "array")
    return jsonContainer(
      arrayEntries(value as E2Array).filter(([, item]) => ["number", "string"].includes(typeof item)),
    );
  if (type === "table") {
    if (parents.includes(value)) raise("Cannot encode a table with cyclic references");
    const path = [...parents, value];
    return jsonContainer(tableEntries(value as Table).map(([key, kind, item]) => [key, jsonDataOf(kind, item, path)]));
  }
  const components = itemComponents(value);
  if (type === "vector") return `[${components?.map(numberText).join(" ")}]`;
  return type === "angle" ? `{${components?.map(numberText).join(" ")}}` : components;
}

/**
 * The table as a JSON string. A nonzero number adds line breaks and indentation. A table that contains itself returns
 * "".
 * @e2 jsonEncode(table): string
 * @e2 jsonEncode(table, number): string
 */
export function jsonFromTable(table: Table, pretty = 0): string {
  try {
    return JSON.stringify(jsonDataOf("table", table, []), null, pretty ? "\t" : "");
  } catch (error) {
    jsonState.message = caughtMessage(error);
    return "";
  }
}

function jsonTypedValue(data: unknown): TypedValue {
  if (typeof data === "string") {
    const match = /^\[(\S+) (\S+) (\S+)\]$/.exec(data) ?? /^\{(\S+) (\S+) (\S+)\}$/.exec(data);
    const [x, y, z] = match?.slice(1).map(Number) ?? [];
    if (!Number.isFinite(x + y + z)) return ["string", data];
    return data[0] === "[" ? ["vector", new Vector(x, y, z)] : ["angle", new Angle(x, y, z)];
  }
  if (typeof data !== "object") return ["number", Number(data)];
  const table: Table = new Map();
  const first = Array.isArray(data) ? 1 : 0;
  for (const [key, item] of Object.entries(data as object))
    if (item !== null)
      table.set(/^-?\d+(\.\d+)?(e[-+]?\d+)?$/.test(key) ? Number(key) + first : key, jsonTypedValue(item));
  return ["table", table];
}

/** Rewrites each non-ASCII `\u` escape as escapes of its UTF-8 bytes, because an E2 string is a byte string. */
function jsonWithBytes(text: string): string {
  return text.replace(/(?:\\u(?!00[0-7])[\da-fA-F]{4})+|\\./g, (escapes) => {
    if (escapes.length === 2) return escapes;
    const characters = (JSON.parse(`"${escapes}"`) as string).replace(/[\ud800-\udfff]/gu, "\ufffd");
    return encodeURIComponent(characters).replaceAll("%", "\\u00");
  });
}

/**
 * Parses a JSON string into a table. JSON arrays also become tables. Returns an empty table if the string is not valid
 * JSON.
 * @e2 jsonDecode(string): table
 */
export function jsonToTable(text: string): Table {
  try {
    const data: unknown = JSON.parse(jsonWithBytes(text));
    if (data && typeof data === "object") return jsonTypedValue(data)[1] as Table;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return new Map();
}
