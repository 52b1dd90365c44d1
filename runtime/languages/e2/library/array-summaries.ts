/** One number or string from all the items of an array or table. */
import { listCount, listEntries, tableEntries, tableLength } from "./array-sequences";
import { luaValueText } from "./string-values";
import type { List, Table } from "./values";

type Numbered = [index: number, value: number];

/** A string counts as the number that it spells, and anything else as 0. */
function listNumbers(list: List): Numbered[] {
  return listEntries(list).map(([index, item]) => {
    if (typeof item === "number") return [index, item];
    return [index, (typeof item === "string" && Number(item)) || 0];
  });
}

/** Of a table, only the numbers under numbered keys count. The first of equals wins. */
function extremeItem(source: List | Table, sign: 1 | -1): Numbered {
  const entries = Array.isArray(source)
    ? listNumbers(source)
    : tableEntries(source)
        .filter(([key, type]) => typeof key === "number" && type === "number")
        .map(([key, , value]) => [key, value] as Numbered);
  return entries.reduce((best, entry) => (sign * entry[1] > sign * best[1] ? entry : best), entries[0] ?? [0, 0]);
}

/**
 * The sum of the numbers.
 * @e2 array:sum(): number
 */
export function listSum(list: List): number {
  return listNumbers(list).reduce((total, entry) => total + entry[1], 0);
}

/**
 * The sum of the numbers, divided by the number of items.
 * @e2 array:average(): number
 */
export function listAverage(list: List): number {
  return listSum(list) / listEntries(list).length;
}

/**
 * The smallest number among the numbered items, or 0 if there is none.
 * @e2 array:min(): number
 * @e2 table:min(): number
 */
export function smallestItem(source: List | Table): number {
  return extremeItem(source, -1)[1];
}

/**
 * The index of the smallest number among the numbered items, or 0 if there is none.
 * @e2 array:minIndex(): number
 * @e2 table:minIndex(): number
 */
export function smallestItemIndex(source: List | Table): number {
  return extremeItem(source, -1)[0];
}

/**
 * The largest number among the numbered items, or 0 if there is none.
 * @e2 array:max(): number
 * @e2 table:max(): number
 */
export function largestItem(source: List | Table): number {
  return extremeItem(source, 1)[1];
}

/**
 * The index of the largest number among the numbered items, or 0 if there is none.
 * @e2 array:maxIndex(): number
 * @e2 table:maxIndex(): number
 */
export function largestItemIndex(source: List | Table): number {
  return extremeItem(source, 1)[0];
}

/**
 * The numbered items as one string, with a separator between them, from a first index to a last.
 * @e2 array:concat(): string
 * @e2 array:concat(string): string
 * @e2 array:concat(string, number): string
 * @e2 array:concat(string, number, number): string
 * @e2 table:concat(): string
 * @e2 table:concat(string): string
 * @e2 table:concat(string, number): string
 * @e2 table:concat(string, number, number): string
 */
export function joinItems(source: List | Table, separator = "", first = 1, last = Infinity): string {
  const isList = Array.isArray(source);
  const count = isList ? listCount(source) : tableLength(source);
  const end = Math.min(Math.max(last, first), count);
  const texts: string[] = [];
  for (let index = first; index <= end; index++)
    texts.push(luaValueText(isList ? source[index] : source.get(index)?.[1]));
  return texts.join(separator);
}

/**
 * The numbered items as one string, from a first index to a last.
 * @e2 array:concat(number): string
 * @e2 array:concat(number, number): string
 * @e2 table:concat(number): string
 * @e2 table:concat(number, number): string
 */
export function joinItemRange(source: List | Table, first: number, last?: number): string {
  return joinItems(source, "", first, last);
}
