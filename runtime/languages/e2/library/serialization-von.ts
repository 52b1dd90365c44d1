/** Arrays and tables in vON, laid out as the game holds them in Lua, so that either can read the other's text. */

import { itemFits, itemNumbers, listEntries, tableEntries } from "./array-sequences";
import { TYPE_IDS } from "./core/type-ids";
import { isEntityValue } from "./entity";
import { caught, raise } from "./errors";
import { type LuaTable, VonReader, vonWrite } from "./serialization-von-format";
import { luaValueText } from "./string-values";
import { Angle, defaultOf, type List, Quaternion, type Table, type TypeName, Vector } from "./values";

const vonState = { message: "" };

/**
 * Why the last vON function to fail did so.
 * @e2 vonError(): string
 */
export function vonLastError(): string {
  return vonState.message;
}

function vonAttempt<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch (problem) {
    vonState.message = caught(problem);
    return fallback;
  }
}

function vonPackItem(item: unknown): unknown {
  if (typeof item !== "object" || isEntityValue(item) || item instanceof Vector || item instanceof Angle) return item;
  const parts = itemNumbers(item) ?? raise("vON: a value of this type cannot be encoded");
  return new Map(parts.map((part, index) => [index + 1, part]));
}

function vonPack(type: TypeName, value: unknown, parents: unknown[]): unknown {
  if (type === "function") raise("vON: a function cannot be encoded");
  if (type === "array") return new Map(listEntries(value as List).map(([index, item]) => [index, vonPackItem(item)]));
  if (type !== "table") return vonPackItem(value);
  if (parents.includes(value)) raise("Cannot encode a table with cyclic references");
  const table = value as Table;
  const packed = { ntypes: new Map(), s: new Map(), n: new Map(), size: table.size, stypes: new Map() };
  for (const [key, kind, item] of tableEntries(table)) {
    const half = typeof key === "number" ? "n" : "s";
    packed[half].set(key, vonPack(kind, item, [...parents, table]));
    packed[`${half}types`].set(key, TYPE_IDS[kind]);
  }
  return new Map(Object.entries(packed));
}

/**
 * The array or table as vON text, or "" if it cannot be encoded.
 * @e2 vonEncode(array): string
 * @e2 vonEncode(table): string
 */
export function vonFromCollection(source: List | Table): string {
  return vonAttempt(() => vonWrite(vonPack(source instanceof Map ? "table" : "array", source, []) as LuaTable), "");
}

function vonUnpackNumbers(data: LuaTable, count: number): number[] {
  return Array.from({ length: count }, (_, index) => Number(data.get(index + 1)) || 0);
}

function vonUnpackList(data: LuaTable): List {
  const list: List = [undefined];
  for (const [key, item] of data)
    if (typeof key === "number") list[key] = item instanceof Map ? vonUnpackNumbers(item, item.size) : item;
  return list;
}

/** Undefined if the data is not of the type that it claims. */
function vonUnpack(type: TypeName, data: unknown, seen: Map<LuaTable, Table>): unknown {
  if (["wirelink", "function", "ranger", "collision", "effect"].includes(type)) return undefined;
  if (!(data instanceof Map)) return type !== "table" && itemFits(data, type) ? data : undefined;
  if (type === "table") return seen.get(data) ?? vonUnpackTable(data, seen);
  if (type === "array") return vonUnpackList(data);
  const [a, b, c, d] = vonUnpackNumbers(data, 4);
  if (type === "vector") return new Vector(a, b, c);
  if (type === "angle") return new Angle(a, b, c);
  if (type === "quaternion") return new Quaternion(a, b, c, d);
  const blank = defaultOf(type);
  return Array.isArray(blank) ? vonUnpackNumbers(data, blank.length) : undefined;
}

function vonUnpackTable(data: LuaTable, seen: Map<LuaTable, Table>): Table {
  const table: Table = new Map();
  seen.set(data, table);
  for (const half of ["s", "n"]) {
    const items = data.get(half);
    const ids = data.get(`${half}types`);
    if (!(items instanceof Map && ids instanceof Map)) continue;
    for (const [key, item] of items) {
      const type = (Object.keys(TYPE_IDS) as TypeName[]).find((name) => TYPE_IDS[name] === ids.get(key));
      if (!type || (half === "n" && typeof key !== "number")) continue;
      const value = vonUnpack(type, item, seen);
      if (value !== undefined) table.set(half === "n" ? key : luaValueText(key), [type, value]);
    }
  }
  return table;
}

/**
 * The array that some vON text describes, or an empty one if the text is malformed.
 * @e2 vonDecode(string): array
 */
export function vonToList(text: string): List {
  return vonAttempt(() => vonUnpackList(new VonReader(text).readTable()), [undefined]);
}

/**
 * The table that some vON text describes, or an empty one if the text is malformed.
 * @e2 vonDecodeTable(string): table
 */
export function vonToTable(text: string): Table {
  return vonAttempt(() => vonUnpackTable(new VonReader(text).readTable(), new Map()), new Map());
}
