/**
 * Creating tables, and adding and removing their items. A `TypedValue` is immutable, so copies of a table share them.
 */

import { tableLength, tableNumberKeys, tableStringKeys, writeBarrier } from "../core/collections";
import { softError } from "../core/errors";
import { defaultValue, type Table, type TypeName } from "../core/values";

/**
 * A new table of the arguments, with keys from 1.
 * @e2 table(...): table
 */
export function tableOfValues(values: unknown[], types: TypeName[]): Table {
  const table: Table = new Map();
  for (let index = 0; index < values.length; index++) table.set(index + 1, [types[index], values[index]]);
  return table;
}

/**
 * A table is true unless it is empty.
 * @e2 operator is(table): number
 */
export function tableIsTrue(table: Table): number {
  return table.size > 0 ? 1 : 0;
}

/**
 * The item under a key. If that item is missing or has another type, the result is the type's default value.
 * @e2 operator get(table, number): T
 * @e2 operator get(table, string): T
 */
export function tableGet(table: Table, key: number | string, type: TypeName): unknown {
  const entry = table.get(key);
  return entry?.[0] === type ? entry[1] : defaultValue(type);
}

/**
 * Stores an item under a key, replacing any item that was there.
 * @e2 operator set(table, number, T)
 * @e2 operator set(table, string, T)
 */
export function tableSet(table: Table, key: number | string, item: unknown, type: TypeName): void {
  if (writeBarrier) writeBarrier(table);
  table.set(key, [type, item]);
}

/**
 * Iterates over the items whose key and value have the given types.
 * @e2 operator each(table, string): T
 * @e2 operator each(table, number): T
 */
export function* tableEach(table: Table, keyType: TypeName, type: TypeName): Iterable<[number | string, unknown]> {
  for (const key of keyType === "number" ? tableNumberKeys(table) : tableStringKeys(table)) {
    const entry = table.get(key);
    if (entry?.[0] === type) yield [key, entry[1]];
  }
}

/**
 * The number of items, under both number and string keys.
 * @e2 table:count(): number
 */
export function tableCount(table: Table): number {
  return table.size;
}

/**
 * The number of items under the keys 1, 2, 3 and so on.
 * @e2 table:ncount(): number
 */
export const tableSequenceCount = tableLength;

/**
 * 1 if there is an item under the key.
 * @e2 table:exists(number): number
 * @e2 table:exists(string): number
 */
export function tableExists(table: Table, key: number | string): number {
  return table.has(key) ? 1 : 0;
}

/**
 * Removes every item.
 * @e2 table:clear()
 */
export function tableClear(table: Table): void {
  if (writeBarrier) writeBarrier(table);
  table.clear();
}

/**
 * Appends an item under the key `ncount() + 1`.
 * @e2 table:push{Type}(T)
 */
export function tablePush(table: Table, item: unknown, type: TypeName): void {
  if (writeBarrier) writeBarrier(table);
  table.set(tableLength(table) + 1, [type, item]);
}

function tableMoveItem(table: Table, from: number, to: number): void {
  const entry = table.get(from);
  if (entry) table.set(to, entry);
  else table.delete(to);
}

/**
 * Inserts an item at an index. Items at that index and after it move up by one.
 * @e2 table:insert{Type}(number, T)
 */
export function tableInsert(table: Table, index: number, item: unknown, type: TypeName): void {
  if (writeBarrier) writeBarrier(table);
  if (index < 0) softError("Insert key cannot be negative!", undefined);
  else if (index > 2 ** 31) softError("Insert key too large!", undefined);
  else {
    const position = Math.trunc(index);
    for (let from = tableLength(table); from >= position; from--) tableMoveItem(table, from, from + 1);
    table.set(position, [type, item]);
  }
}

/**
 * Inserts an item at index 1. The other items with number keys move up by one.
 * @e2 table:unshift{Type}(T)
 */
export function tableUnshift(table: Table, item: unknown, type: TypeName): void {
  tableInsert(table, 1, item, type);
}

/**
 * Removes the item under a key, and moves no other item. Returns 1 if there was an item to remove.
 * @e2 table:unset(number): number
 * @e2 table:unset(string): number
 * @e2 table:remove(string): number
 */
export function tableUnset(table: Table, key: number | string): number {
  if (writeBarrier) writeBarrier(table);
  return table.delete(key) ? 1 : 0;
}

/**
 * Removes the item at an index; `shift` removes the item at index 1. Later items move down by one. Returns 1 if there
 * was an item to remove.
 * @e2 table:remove(number): number
 * @e2 table:shift(): number
 */
export function tableRemove(table: Table, index = 1): number {
  if (writeBarrier) writeBarrier(table);
  if (!table.has(index)) return 0;
  const last = Number.isInteger(index) && index >= 1 ? tableLength(table) : index;
  for (let to = index; to < last; to++) tableMoveItem(table, to + 1, to);
  return tableUnset(table, Math.max(index, last));
}

/**
 * Removes the item under the key `ncount()`. Returns 1 if there was an item to remove.
 * @e2 table:pop(): number
 */
export function tablePop(table: Table): number {
  const last = tableLength(table);
  return last && tableUnset(table, last);
}

/**
 * Removes and returns the item under a key, if the item has this type. After a number key, later items move down by
 * one.
 * @e2 table:remove{Type}(number): T
 * @e2 table:remove{Type}(string): T
 */
export function tableRemoveItem(table: Table, key: number | string, type: TypeName): unknown {
  if (writeBarrier) writeBarrier(table);
  const entry = table.get(key);
  if (entry?.[0] !== type) return defaultValue(type);
  if (typeof key === "number") tableRemove(table, key);
  else table.delete(key);
  return entry[1];
}

/**
 * Removes and returns the item under the key `ncount()`, if the item has this type.
 * @e2 table:pop{Type}(): T
 */
export function tablePopItem(table: Table, type: TypeName): unknown {
  return tableRemoveItem(table, tableLength(table), type);
}
