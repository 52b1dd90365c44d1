/** New tables and arrays that are made from a table. */
import { listClone } from "./array";
import { tableEntries, tableLength } from "./array-sequences";
import { TYPE_IDS } from "./core/type-ids";
import { listedText } from "./string-values";
import type { List, Table, TypeName } from "./values";

/**
 * A new table with the same items. Inner tables and arrays are shared with the old one.
 * @e2 table:copy(): table
 */
export function tableCopy(table: Table): Table {
  return new Map(table);
}

function itemClone(type: TypeName, value: unknown, copies: Map<unknown, Table>): unknown {
  if (type === "array") return listClone(value as List);
  if (type !== "table") return value;
  if (copies.has(value)) return copies.get(value);
  const copy: Table = new Map();
  copies.set(value, copy);
  for (const [key, slot] of value as Table) copy.set(key, [slot[0], itemClone(slot[0], slot[1], copies)]);
  return copy;
}

/**
 * A new table with the same items, and with copies of its inner tables and arrays.
 * @e2 table:clone(): table
 */
export function tableClone(table: Table): Table {
  return itemClone("table", table, new Map()) as Table;
}

/**
 * A new table in which numbered strings become named numbers, and named numbers become numbered strings.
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
 * A table with the same keys, and the short name of each item's type.
 * @e2 table:typeids(): table
 */
export function tableTypeIds(table: Table): Table {
  return new Map(tableEntries(table).map(([key, type]) => [key, ["string", TYPE_IDS[type]]]));
}

/**
 * The short names of the types of the numbered items, up to the first gap.
 * @e2 table:typeidsArray(): array
 */
export function tableTypeIdList(table: Table): List {
  const list: List = [undefined];
  for (let slot = table.get(1); slot; slot = table.get(list.length)) list.push(TYPE_IDS[slot[0]]);
  return list;
}

/** The numbered items that are kept are numbered afresh from 1. */
function tableFiltered(table: Table, keep: (key: number | string, type: TypeName) => boolean): Table {
  const kept: Table = new Map();
  for (const [key, type, value] of tableEntries(table))
    if (keep(key, type)) kept.set(typeof key === "number" ? kept.size + 1 : key, [type, value]);
  return kept;
}

/**
 * A new table of the items whose type has this short name, numbered afresh.
 * @e2 table:clipToTypeid(string): table
 */
export function tableClipTo(table: Table, id: string): Table {
  return tableFiltered(table, (_key, type) => TYPE_IDS[type] === id);
}

/**
 * A copy without the items whose type has this short name. The rest keep their keys.
 * @e2 table:clipFromTypeid(string): table
 */
export function tableClipFrom(table: Table, id: string): Table {
  return tableClone(new Map([...table].filter(([, [type]]) => TYPE_IDS[type] !== id)));
}

/**
 * A new table of the items whose keys the other table lacks, numbered afresh.
 * @e2 table:difference(table): table
 */
export function tableDifference(table: Table, other: Table): Table {
  return tableFiltered(table, (key) => !other.has(key));
}

/**
 * A new table of the items whose keys the other table also has, numbered afresh.
 * @e2 table:intersect(table): table
 */
export function tableIntersect(table: Table, other: Table): Table {
  return tableFiltered(table, (key) => other.has(key));
}

/**
 * A copy, with the second table's numbered items added at the end, and its named items where the name is free.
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
 * A new table with the items of both. Where both have a key, the second one's item is kept.
 * @e2 table:merge(table): table
 */
export function tableMerge(table: Table, other: Table): Table {
  return new Map([...table, ...other]);
}

function tablePlainEntries(table: Table): ReturnType<typeof tableEntries> {
  return tableEntries(table).filter(([, type]) => type !== "table" && type !== "array");
}

/**
 * An array of the numbered items at the same indices, without tables and arrays.
 * @e2 table:toArray(): array
 */
export function tableToList(table: Table): List {
  const list: List = [undefined];
  for (const [key, , value] of tablePlainEntries(table)) if (typeof key === "number") list[key] = value;
  return list;
}

/**
 * An array of the keys: the numbers, and then the strings.
 * @e2 table:keys(): array
 */
export function tableKeys(table: Table): List {
  return [undefined, ...tableEntries(table).map(([key]) => key)];
}

/**
 * An array of the items in the order of `keys`, without tables and arrays.
 * @e2 table:values(): array
 */
export function tableValues(table: Table): List {
  return [undefined, ...tablePlainEntries(table).map(([, , value]) => value)];
}

/**
 * A table that gives each item's index, under the item's text.
 * @e2 invert(array): table
 */
export function listInvert(list: List): Table {
  const inverse: Table = new Map();
  for (let index = 1; list[index] !== undefined; index++) inverse.set(listedText(list[index]), ["number", index]);
  return inverse;
}

/**
 * A table that gives each item's key, under the item's text.
 * @e2 invert(table): table
 */
export function tableInvert(table: Table): Table {
  const inverse: Table = new Map();
  for (const [key, type, value] of tableEntries(table))
    inverse.set(listedText(value, type), [typeof key === "number" ? "number" : "string", key]);
  return inverse;
}
