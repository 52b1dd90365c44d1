/** What arrays and tables share: Lua's ideas of length, of keys, and of an item's type. */
import { isEntityValue } from "./entity";
import { Angle, defaultOf, type List, Quaternion, type Slot, type Table, type TypeName, Vector } from "./values";

/** As Lua's `#`: an index that is taken, or 0, whose next is free. With gaps there are several, and any will do. */
function sequenceBorder(taken: (index: number) => boolean): number {
  let low = 0;
  let high = 1;
  for (; high < 2 ** 32 && taken(high); high *= 2) low = high;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (taken(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * The index of the last item. In an array with gaps, it may be that of an item before a gap.
 * @e2 array:count(): number
 */
export function listCount(list: List): number {
  const last = list.length - 1;
  if (last > 0 && list[last] !== undefined && last - 1 in list && last >>> 1 in list) return last;
  return sequenceBorder((index) => list[index] !== undefined);
}

/**
 * How many items are numbered from 1 upwards.
 * @e2 table:ncount(): number
 */
export function tableLength(table: Table): number {
  const { size } = table;
  if (table.has(size) && table.has(1) && !table.has(size + 1)) return size;
  return sequenceBorder((index) => table.has(index));
}

/** Every index and item, even those below 1 or past a gap. */
export function listEntries(list: List): [number, unknown][] {
  const entries: [number, unknown][] = [];
  for (const key of Object.keys(list)) if (list[+key] !== undefined) entries.push([+key, list[+key]]);
  return entries;
}

export function tableNumberKeys(table: Table): number[] {
  return ([...table.keys()].filter((key) => typeof key === "number") as number[]).sort((a, b) => a - b);
}

export function tableStringKeys(table: Table): string[] {
  return [...table.keys()].filter((key) => typeof key === "string") as string[];
}

/** The numbered items in order, and then the named ones as they were added. */
export function tableEntries(table: Table): [key: number | string, type: TypeName, value: unknown][] {
  return [...tableNumberKeys(table), ...tableStringKeys(table)].map((key) => [key, ...(table.get(key) as Slot)]);
}

/** The numbers of a vector, matrix or the like. */
export function itemNumbers(item: unknown): number[] | undefined {
  if (item instanceof Vector) return [item.x, item.y, item.z];
  if (item instanceof Angle) return [item.pitch, item.yaw, item.roll];
  if (item instanceof Quaternion) return [item.w, item.x, item.y, item.z];
  return Array.isArray(item) ? item : undefined;
}

/** An array keeps no types, so, as in the game, types of the same shape pass for each other. */
export function itemFits(item: unknown, type: TypeName): boolean {
  if (type === "number") return typeof item === "number";
  if (type === "string") return typeof item === "string";
  if (type === "vector") return item instanceof Vector;
  if (type === "angle") return item instanceof Angle;
  if (type === "quaternion") return item instanceof Quaternion;
  if (type === "entity") return isEntityValue(item);
  if (type === "ranger") return (item as RangerResult | null | undefined)?.hitNormal !== undefined || item === null;
  const blank = defaultOf(type);
  if (Array.isArray(blank)) return Array.isArray(item) && item.length === blank.length;
  return typeof item === "object" && !itemNumbers(item);
}
