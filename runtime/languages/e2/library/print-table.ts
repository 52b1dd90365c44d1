/** Listings of arrays and tables in the chip's log. */

import { listEntries } from "./array-sequences";
import { bytesAsText } from "./core-language";
import { luaValueText, tableText } from "./string-values";
import type { List, Table } from "./values";

/**
 * Writes a line to the chip's log for each item.
 * @e2 printTable(array)
 */
export function printListItems(list: List): void {
  for (const [index, item] of listEntries(list).sort((a, b) => a[0] - b[0])) {
    if (!Array.isArray(item)) print(bytesAsText(`${index}\t=\t${luaValueText(item)}`));
    else {
      print(`${index}:`);
      for (const [place, part] of item.entries()) print(`\t\t${place + 1}\t=\t${luaValueText(part)}`);
    }
  }
}

/**
 * Writes a line to the chip's log for each item, with the contents of inner tables and arrays indented.
 * @e2 printTable(table)
 */
export function printTableItems(table: Table): void {
  for (const line of tableText(table).split("\n")) if (line) print(bytesAsText(line));
}
