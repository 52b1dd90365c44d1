/** Functions that reduce an array or a table to one number or string. */

import { arrayEntries, arrayLength, tableEntries, tableLength } from "../core/collections";
import type { E2Array, Table } from "../core/values";
import { luaValueText } from "../string/value-text";

type IndexedNumber = [index: number, value: number];

/** A numeric string counts as its number. Any other item that is not a number counts as 0. */
function arrayNumbers(array: E2Array): IndexedNumber[] {
  return arrayEntries(array).map(([index, item]) => {
    if (typeof item === "number") return [index, item];
    return [index, (typeof item === "string" && Number(item)) || 0];
  });
}

/** In a table, only numbers under number keys count. The first item wins a tie. */
function extremeItem(source: E2Array | Table, sign: 1 | -1): IndexedNumber {
  const entries = Array.isArray(source)
    ? arrayNumbers(source)
    : tableEntries(source)
        .filter(([key, type]) => typeof key === "number" && type === "number")
        .map(([key, , value]) => [key, value] as IndexedNumber);
  return entries.reduce((best, entry) => (sign * entry[1] > sign * best[1] ? entry : best), entries[0] ?? [0, 0]);
}

/**
 * The sum of the items. A numeric string counts as its number, and any other item that is not a number counts as 0.
 * @e2 array:sum(): number
 */
export function arraySum(array: E2Array): number {
  return arrayNumbers(array).reduce((total, entry) => total + entry[1], 0);
}

/**
 * The array's `sum()`, divided by the number of items.
 * @e2 array:average(): number
 */
export function arrayAverage(array: E2Array): number {
  return arraySum(array) / arrayEntries(array).length;
}

/**
 * The smallest number, or 0 if there is none. In a table, only items under number keys count.
 * @e2 array:min(): number
 * @e2 table:min(): number
 */
export function smallestItem(source: E2Array | Table): number {
  return extremeItem(source, -1)[1];
}

/**
 * The index of the smallest number, or 0 if there is none. In a table, only items under number keys count.
 * @e2 array:minIndex(): number
 * @e2 table:minIndex(): number
 */
export function smallestItemIndex(source: E2Array | Table): number {
  return extremeItem(source, -1)[0];
}

/**
 * The largest number, or 0 if there is none. In a table, only items under number keys count.
 * @e2 array:max(): number
 * @e2 table:max(): number
 */
export function largestItem(source: E2Array | Table): number {
  return extremeItem(source, 1)[1];
}

/**
 * The index of the largest number, or 0 if there is none. In a table, only items under number keys count.
 * @e2 array:maxIndex(): number
 * @e2 table:maxIndex(): number
 */
export function largestItemIndex(source: E2Array | Table): number {
  return extremeItem(source, 1)[0];
}

/**
 * The items joined into one string, with an optional separator between them. The numbers are the first and the last
 * index to include. In a table, only items under number keys count.
 * @e2 array:concat(): string
 * @e2 array:concat(string): string
 * @e2 array:concat(string, number): string
 * @e2 array:concat(string, number, number): string
 * @e2 table:concat(): string
 * @e2 table:concat(string): string
 * @e2 table:concat(string, number): string
 * @e2 table:concat(string, number, number): string
 */
export function joinItems(source: E2Array | Table, separator = "", first = 1, last = Infinity): string {
  const isList = Array.isArray(source);
  const count = isList ? arrayLength(source) : tableLength(source);
  const end = Math.min(Math.max(last, first), count);
  const texts: string[] = [];
  for (let index = first; index <= end; index++)
    texts.push(luaValueText(isList ? source[index] : source.get(index)?.[1]));
  return texts.join(separator);
}

/**
 * The items from a first index to an optional last index, joined into one string with no separator.
 * @e2 array:concat(number): string
 * @e2 array:concat(number, number): string
 * @e2 table:concat(number): string
 * @e2 table:concat(number, number): string
 */
export function joinItemRange(source: E2Array | Table, first: number, last?: number): string {
  return joinItems(source, "", first, last);
}
