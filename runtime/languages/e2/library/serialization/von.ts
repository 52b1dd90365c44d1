/** Arrays and tables in vON. They have Wiremod's Lua layout, so Wiremod and Tickchip can read each other's output. */

import { TYPE_IDS, typeIdOf } from "../../../../protocol/e2-types";
import { arrayEntries, itemComponents, itemHasType, tableEntries } from "../core/collections";
import { caughtMessage, raise } from "../core/errors";
import { Angle, defaultValue, type E2Array, isEntityValue, type Table, type TypeName, Vector } from "../core/values";
import { luaValueText } from "../string/value-text";
import { valueOfComponents } from "../vector/components";
import { type LuaTable, VonReader, vonWrite } from "./von-format";

const vonState = { message: "" };

/**
 * The error message of the last vON function that failed.
 * @e2 vonError(): string
 */
export function vonLastError(): string {
  return vonState.message;
}

function vonTry<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch (error) {
    vonState.message = caughtMessage(error);
    return fallback;
  }
}

function vonPackItem(item: unknown): unknown {
  if (typeof item !== "object" || isEntityValue(item) || item instanceof Vector || item instanceof Angle) return item;
  const components = itemComponents(item) ?? raise("vON: a value of this type cannot be encoded");
  return new Map(components.map((component, index) => [index + 1, component]));
}

function vonPack(type: TypeName, value: unknown, parents: unknown[]): unknown {
  if (type === "function") raise("vON: a function cannot be encoded");
  if (type === "array")
    return new Map(arrayEntries(value as E2Array).map(([index, item]) => [index, vonPackItem(item)]));
  if (type !== "table") return vonPackItem(value);
  if (parents.includes(value)) raise("Cannot encode a table with cyclic references");
  const table = value as Table;
  const packed = { ntypes: new Map(), s: new Map(), n: new Map(), size: table.size, stypes: new Map() };
  for (const [key, kind, item] of tableEntries(table)) {
    const half = typeof key === "number" ? "n" : "s";
    packed[half].set(key, vonPack(kind, item, [...parents, table]));
    packed[`${half}types`].set(key, typeIdOf(kind));
  }
  return new Map(Object.entries(packed));
}

/**
 * The array or table as a vON string, or "" if the value cannot be encoded.
 * @e2 vonEncode(array): string
 * @e2 vonEncode(table): string
 */
export function vonFromCollection(source: E2Array | Table): string {
  return vonTry(() => vonWrite(vonPack(source instanceof Map ? "table" : "array", source, []) as LuaTable), "");
}

function vonUnpackNumbers(data: LuaTable, count: number): number[] {
  return Array.from({ length: count }, (_, index) => Number(data.get(index + 1)) || 0);
}

function vonUnpackArray(data: LuaTable): E2Array {
  const array: E2Array = [undefined];
  for (const [key, item] of data)
    if (typeof key === "number") array[key] = item instanceof Map ? vonUnpackNumbers(item, item.size) : item;
  return array;
}

/** Returns undefined if `data` does not have the declared type. */
function vonUnpack(type: TypeName, data: unknown, seen: Map<LuaTable, Table>): unknown {
  if (["wirelink", "function", "ranger", "collision", "effect", "egpobject"].includes(type)) return undefined;
  if (!(data instanceof Map)) return type !== "table" && itemHasType(data, type) ? data : undefined;
  if (type === "table") return seen.get(data) ?? vonUnpackTable(data, seen);
  if (type === "array") return vonUnpackArray(data);
  const count = itemComponents(defaultValue(type))?.length;
  return count === undefined ? undefined : valueOfComponents(type, vonUnpackNumbers(data, count));
}

function vonUnpackTable(data: LuaTable, seen: Map<LuaTable, Table>): Table {
  const table: Table = new Map();
  seen.set(data, table);
  for (const half of ["s", "n"]) {
    const items = data.get(half);
    const ids = data.get(`${half}types`);
    if (!(items instanceof Map && ids instanceof Map)) continue;
    for (const [key, item] of items) {
      const type = (Object.keys(TYPE_IDS) as TypeName[]).find((name) => typeIdOf(name) === ids.get(key));
      if (!type || (half === "n" && typeof key !== "number")) continue;
      const value = vonUnpack(type, item, seen);
      if (value !== undefined) table.set(half === "n" ? key : luaValueText(key), [type, value]);
    }
  }
  return table;
}

/**
 * Parses a vON string into an array. Returns an empty array if the string is malformed.
 * @e2 vonDecode(string): array
 */
export function vonToArray(text: string): E2Array {
  return vonTry(() => vonUnpackArray(new VonReader(text).readTable()), [undefined]);
}

/**
 * Parses a vON string into a table. Returns an empty table if the string is malformed.
 * @e2 vonDecodeTable(string): table
 */
export function vonToTable(text: string): Table {
  return vonTry(() => vonUnpackTable(new VonReader(text).readTable(), new Map()), new Map());
}
