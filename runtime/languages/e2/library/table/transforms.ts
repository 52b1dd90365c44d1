/** Functions that build a new table or array from a table. */

import { typeIdOf } from "../../../../protocol/e2-types";
import { arrayClone } from "../array/array";
import { tableEntries, tableLength } from "../core/collections";
import type { E2Array, Table, TypeName } from "../core/values";
import { listingText } from "../string/value-text";

/**
 * A shallow copy of the table. Nested tables and arrays are shared with the original.
 * @e2 table:copy(): table
 */
export function tableCopy(table: Table): Table {
  return new Map(table);
}

function itemClone(type: TypeName, value: unknown, copies: Map<unknown, Table>): unknown {
  if (type === "array") return arrayClone(value as E2Array);
  if (type !== "table") return value;
  if (copies.has(value)) return copies.get(value);
  const copy: Table = new Map();
  copies.set(value, copy);
  for (const [key, entry] of value as Table) copy.set(key, [entry[0], itemClone(entry[0], entry[1], copies)]);
  return copy;
}

/**
 * A deep copy of the table. Nested tables and arrays are copied too.
 * @e2 table:clone(): table
 */
export function tableClone(table: Table): Table {
  return itemClone("table", table, new Map()) as Table;
}

/**
 * A new table with keys and values exchanged. Only strings under number keys, and numbers under string keys, are
 * included.
 * @e2 table:flip(): table
 */
export function tableFlip(table: Table): Table {
  const flipped: Table = new Map();
  for (const [key, type, value] of tableEntries(table)) {
    if (typeof key === "number" && type === "string") flipped.set(value as string, ["number", key]);
    if (typeof key === "string" && type === "number") flipped.set(value as number, ["string", key]);
  }
  return flipped;
}

/**
 * A table with the same keys, whose values are the type ids of the items, such as "n" or "s".
 * @e2 table:typeids(): table
 */
export function tableTypeIds(table: Table): Table {
  return new Map(tableEntries(table).map(([key, type]) => [key, ["string", typeIdOf(type)]]));
}

/**
 * An array of the type ids of the items under the keys 1, 2, 3 and so on, up to the first gap.
 * @e2 table:typeidsArray(): array
 */
export function tableTypeIdArray(table: Table): E2Array {
  const array: E2Array = [undefined];
  for (let entry = table.get(1); entry; entry = table.get(array.length)) array.push(typeIdOf(entry[0]));
  return array;
}

/** The number keys that are kept are renumbered from 1. */
function tableFiltered(table: Table, keep: (key: number | string, type: TypeName) => boolean): Table {
  const kept: Table = new Map();
  for (const [key, type, value] of tableEntries(table))
    if (keep(key, type)) kept.set(typeof key === "number" ? kept.size + 1 : key, [type, value]);
  return kept;
}

/**
 * A new table of the items that have this type id. Number keys are renumbered from 1.
 * @e2 table:clipToTypeid(string): table
 */
export function tableClipTo(table: Table, id: string): Table {
  return tableFiltered(table, (_key, type) => typeIdOf(type) === id);
}

/**
 * A deep copy without the items that have this type id. The other items keep their keys.
 * @e2 table:clipFromTypeid(string): table
 */
export function tableClipFrom(table: Table, id: string): Table {
  return tableClone(new Map([...table].filter(([, [type]]) => typeIdOf(type) !== id)));
}

/**
 * A new table of the items whose keys are not in the other table. Number keys are renumbered from 1.
 * @e2 table:difference(table): table
 */
export function tableDifference(table: Table, other: Table): Table {
  return tableFiltered(table, (key) => !other.has(key));
}

/**
 * A new table of the items whose keys are also in the other table. Number keys are renumbered from 1.
 * @e2 table:intersect(table): table
 */
export function tableIntersect(table: Table, other: Table): Table {
  return tableFiltered(table, (key) => other.has(key));
}

/**
 * A copy with the other table's items added. Items with number keys are appended. An item with a string key is added
 * only if that key is free.
 * @e2 table:add(table): table
 */
export function tableAdd(table: Table, other: Table): Table {
  const joined = new Map(table);
  let last = tableLength(table);
  for (const [key, type, value] of tableEntries(other)) {
    if (typeof key === "number") joined.set(++last, [type, value]);
    else if (!joined.has(key)) joined.set(key, [type, value]);
  }
  return joined;
}

/**
 * A new table with the items of both tables. Where both have a key, the other table's item wins.
 * @e2 table:merge(table): table
 */
export function tableMerge(table: Table, other: Table): Table {
  return new Map([...table, ...other]);
}

function tablePlainEntries(table: Table): ReturnType<typeof tableEntries> {
  return tableEntries(table).filter(([, type]) => type !== "table" && type !== "array");
}

/**
 * An array of the items that have number keys, at the same indices. Nested tables and arrays are left out.
 * @e2 table:toArray(): array
 */
export function tableToArray(table: Table): E2Array {
  const array: E2Array = [undefined];
  for (const [key, , value] of tablePlainEntries(table)) if (typeof key === "number") array[key] = value;
  return array;
}

/**
 * An array of the table's keys: first the numbers, and then the strings.
 * @e2 table:keys(): array
 */
export function tableKeys(table: Table): E2Array {
  return [undefined, ...tableEntries(table).map(([key]) => key)];
}

/**
 * An array of the table's items, in the order of `keys`. Nested tables and arrays are left out.
 * @e2 table:values(): array
 */
export function tableValues(table: Table): E2Array {
  return [undefined, ...tablePlainEntries(table).map(([, , value]) => value)];
}

/**
 * A table that maps each item, converted to a string, to the item's index.
 * @e2 invert(array): table
 */
export function arrayInvert(array: E2Array): Table {
  const inverse: Table = new Map();
  for (let index = 1; array[index] !== undefined; index++) inverse.set(listingText(array[index]), ["number", index]);
  return inverse;
}

/**
 * A table that maps each item, converted to a string, to the item's key.
 * @e2 invert(table): table
 */
export function tableInvert(table: Table): Table {
  const inverse: Table = new Map();
  for (const [key, type, value] of tableEntries(table))
    inverse.set(listingText(value, type), [typeof key === "number" ? "number" : "string", key]);
  return inverse;
}
