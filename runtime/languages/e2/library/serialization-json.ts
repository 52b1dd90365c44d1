/** JSON as Garry's Mod writes it, where a vector is the string "[1 2 3]" and an angle is "{1 2 3}". */

import { itemNumbers, listEntries, tableEntries } from "./array-sequences";
import { caught, raise } from "./errors";
import { Angle, type List, numberText, type Slot, type Table, type TypeName, Vector } from "./values";

const jsonState = { message: "" };

/**
 * Why the last `jsonEncode` to fail did so.
 * @e2 jsonError(): string
 */
export function jsonLastError(): string {
  return jsonState.message;
}

/** Keys that run from 1 without a gap make a JSON array, and any others an object. */
function jsonContainer(entries: [number | string, unknown][]): unknown {
  const kept = entries.filter((entry) => entry[1] !== undefined);
  return kept.every(([key], index) => key === index + 1) ? kept.map((entry) => entry[1]) : Object.fromEntries(kept);
}

function jsonDataOf(type: TypeName, value: unknown, parents: unknown[]): unknown {
  if (type === "number" || type === "string") return value;
  if (type === "array")
    return jsonContainer(listEntries(value as List).filter(([, item]) => ["number", "string"].includes(typeof item)));
  if (type === "table") {
    if (parents.includes(value)) raise("Cannot encode a table with cyclic references");
    const path = [...parents, value];
    return jsonContainer(tableEntries(value as Table).map(([key, kind, item]) => [key, jsonDataOf(kind, item, path)]));
  }
  const parts = itemNumbers(value);
  if (type === "vector") return `[${parts?.map(numberText).join(" ")}]`;
  return type === "angle" ? `{${parts?.map(numberText).join(" ")}}` : parts;
}

/**
 * The table as JSON, on indented lines if the number is not 0. A table that contains itself gives "".
 * @e2 jsonEncode(table): string
 * @e2 jsonEncode(table, number): string
 */
export function jsonFromTable(table: Table, pretty = 0): string {
  try {
    return JSON.stringify(jsonDataOf("table", table, []), null, pretty ? "\t" : "");
  } catch (problem) {
    jsonState.message = caught(problem);
    return "";
  }
}

function jsonSlotOf(data: unknown): Slot {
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
    if (item !== null) table.set(/^-?\d+(\.\d+)?(e[-+]?\d+)?$/.test(key) ? Number(key) + first : key, jsonSlotOf(item));
  return ["table", table];
}

/** Rewrites the `\u` escapes of characters beyond ASCII as their UTF-8 bytes, which is how E2 holds text. */
function jsonWithBytes(text: string): string {
  return text.replace(/(?:\\u(?!00[0-7])[\da-fA-F]{4})+|\\./g, (escapes) => {
    if (escapes.length === 2) return escapes;
    const characters = (JSON.parse(`"${escapes}"`) as string).replace(/[\ud800-\udfff]/gu, "\ufffd");
    return encodeURIComponent(characters).replaceAll("%", "\\u00");
  });
}

/**
 * The table that some JSON describes, or an empty one if it is not JSON. JSON's arrays also become tables.
 * @e2 jsonDecode(string): table
 */
export function jsonToTable(text: string): Table {
  try {
    const data: unknown = JSON.parse(jsonWithBytes(text));
    if (data && typeof data === "object") return jsonSlotOf(data)[1] as Table;
  } catch (problem) {
    if (!(problem instanceof SyntaxError)) throw problem;
  }
  return new Map();
}
