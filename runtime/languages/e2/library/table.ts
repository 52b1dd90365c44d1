/** Making tables, and putting items in and taking them out. A slot is replaced, never changed, so copies share them. */

import { tableLength, tableNumberKeys, tableStringKeys } from "./array-sequences";
import { complain } from "./errors";
import { defaultOf, type Table, type TypeName } from "./values";

/**
 * A table of the arguments, numbered from 1.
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
 * The item under a key, or the type's default if there is none of that type.
 * @e2 operator get(table, number): T
 * @e2 operator get(table, string): T
 */
export function tableGet(table: Table, key: number | string, type: TypeName): unknown {
  const slot = table.get(key);
  return slot?.[0] === type ? slot[1] : defaultOf(type);
}

/**
 * Puts an item under a key, in place of what was there.
 * @e2 operator set(table, number, T)
 * @e2 operator set(table, string, T)
 */
export function tableSet(table: Table, key: number | string, item: unknown, type: TypeName): void {
  table.set(key, [type, item]);
}

/**
 * Goes through the items whose keys and values have the given types.
 * @e2 operator each(table, string): T
 * @e2 operator each(table, number): T
 */
export function* tableEach(table: Table, keyType: TypeName, type: TypeName): Iterable<[number | string, unknown]> {
  for (const key of keyType === "number" ? tableNumberKeys(table) : tableStringKeys(table)) {
    const slot = table.get(key);
    if (slot?.[0] === type) yield [key, slot[1]];
  }
}

/**
 * How many items there are, under keys of either kind.
 * @e2 table:count(): number
 */
export function tableCount(table: Table): number {
  return table.size;
}

/**
 * 1 if there is an item under the key.
 * @e2 table:exists(number): number
 * @e2 table:exists(string): number
 */
export function tableExists(table: Table, key: number | string): number {
  return table.has(key) ? 1 : 0;
}

/**
 * Drops every item.
 * @e2 table:clear()
 */
export function tableClear(table: Table): void {
  table.clear();
}

/**
 * Adds an item after the last numbered one.
 * @e2 table:push{Type}(T)
 */
export function tablePush(table: Table, item: unknown, type: TypeName): void {
  table.set(tableLength(table) + 1, [type, item]);
}

function tableMoveSlot(table: Table, from: number, to: number): void {
  const slot = table.get(from);
  if (slot) table.set(to, slot);
  else table.delete(to);
}

/**
 * Adds an item at an index, moving those from there onwards up by one.
 * @e2 table:insert{Type}(number, T)
 */
export function tableInsert(table: Table, index: number, item: unknown, type: TypeName): void {
  if (index < 0) complain("Insert key cannot be negative!", undefined);
  else if (index > 2 ** 31) complain("Insert key too large!", undefined);
  else {
    const place = Math.trunc(index);
    for (let from = tableLength(table); from >= place; from--) tableMoveSlot(table, from, from + 1);
    table.set(place, [type, item]);
  }
}

/**
 * Adds an item at index 1, moving the other numbered items up by one.
 * @e2 table:unshift{Type}(T)
 */
export function tableUnshift(table: Table, item: unknown, type: TypeName): void {
  tableInsert(table, 1, item, type);
}

/**
 * Drops the item under a key, and moves no other. Returns 1 if there was one.
 * @e2 table:unset(number): number
 * @e2 table:unset(string): number
 * @e2 table:remove(string): number
 */
export function tableUnset(table: Table, key: number | string): number {
  return table.delete(key) ? 1 : 0;
}

/**
 * Drops the item at an index, or at 1, moving the later ones down. Returns 1 if there was one.
 * @e2 table:remove(number): number
 * @e2 table:shift(): number
 */
export function tableRemove(table: Table, index = 1): number {
  if (!table.has(index)) return 0;
  const last = Number.isInteger(index) && index >= 1 ? tableLength(table) : index;
  for (let to = index; to < last; to++) tableMoveSlot(table, to + 1, to);
  return tableUnset(table, Math.max(index, last));
}

/**
 * Drops the last numbered item. Returns 1 if there was one.
 * @e2 table:pop(): number
 */
export function tablePop(table: Table): number {
  const last = tableLength(table);
  return last && tableUnset(table, last);
}

/**
 * Takes out the item under a key and returns it, if it has this type. Later numbered items move down.
 * @e2 table:remove{Type}(number): T
 * @e2 table:remove{Type}(string): T
 */
export function tableRemoveItem(table: Table, key: number | string, type: TypeName): unknown {
  const slot = table.get(key);
  if (slot?.[0] !== type) return defaultOf(type);
  if (typeof key === "number") tableRemove(table, key);
  else table.delete(key);
  return slot[1];
}

/**
 * Takes out the last numbered item and returns it, if it has this type.
 * @e2 table:pop{Type}(): T
 */
export function tablePopItem(table: Table, type: TypeName): unknown {
  return tableRemoveItem(table, tableLength(table), type);
}
