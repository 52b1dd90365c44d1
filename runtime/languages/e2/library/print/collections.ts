/** Prints arrays and tables to the chip's log. */

import { arrayEntries } from "../core/collections";
import { decodeUtf8 } from "../core/utf8";
import type { E2Array, Table } from "../core/values";
import { luaValueText, tableText } from "../string/value-text";

/**
 * Writes each of the array's items to the chip's log, one per line.
 * @e2 printTable(array)
 */
export function printArrayItems(array: E2Array): void {
  for (const [index, item] of arrayEntries(array).sort((a, b) => a[0] - b[0])) {
    if (!Array.isArray(item)) print(decodeUtf8(`${index}\t=\t${luaValueText(item)}`));
    else {
      print(`${index}:`);
      for (const [axis, component] of item.entries()) print(`\t\t${axis + 1}\t=\t${luaValueText(component)}`);
    }
  }
}

/**
 * Writes each of the table's entries to the chip's log, one per line. Nested tables and arrays are indented.
 * @e2 printTable(table)
 */
export function printTableItems(table: Table): void {
  for (const line of tableText(table).split("\n")) if (line) print(decodeUtf8(line));
}
