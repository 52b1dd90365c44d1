/** Lua's rules for length, keys and item types, which arrays and tables share. */
import { isHandleType } from "../../../../protocol/e2-types";
import { HandleClass } from "./bridge";
import {
  Angle,
  defaultValue,
  type E2Array,
  isEntityValue,
  Quaternion,
  type Table,
  type TypedValue,
  type TypeName,
  Vector,
} from "./values";

/** Lua's length operator `#`. The result is 0 or an occupied index, and the next index is free. */
function sequenceBorder(isOccupied: (index: number) => boolean): number {
  let low = 0;
  let high = 1;
  for (; high < 2 ** 32 && isOccupied(high); high *= 2) low = high;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (isOccupied(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Lua's `#`, with a fast path for an array with no gaps. */
export function arrayLength(array: E2Array): number {
  const last = array.length - 1;
  if (last > 0 && array[last] !== undefined && last - 1 in array && last >>> 1 in array) return last;
  return sequenceBorder((index) => array[index] !== undefined);
}

/** Lua's `#`, with a fast path for a table with no gaps. */
export function tableLength(table: Table): number {
  const { size } = table;
  if (table.has(size) && table.has(1) && !table.has(size + 1)) return size;
  return sequenceBorder((index) => table.has(index));
}

/** Every index and item, including those below index 1 or after a gap. */
export function arrayEntries(array: E2Array): [number, unknown][] {
  const entries: [number, unknown][] = [];
  for (const key of Object.keys(array)) if (array[+key] !== undefined) entries.push([+key, array[+key]]);
  return entries;
}

export function tableNumberKeys(table: Table): number[] {
  return ([...table.keys()].filter((key) => typeof key === "number") as number[]).sort((a, b) => a - b);
}

export function tableStringKeys(table: Table): string[] {
  return [...table.keys()].filter((key) => typeof key === "string") as string[];
}

/** The entries with number keys in ascending order, then those with string keys in insertion order. */
export function tableEntries(table: Table): [key: number | string, type: TypeName, value: unknown][] {
  return [...tableNumberKeys(table), ...tableStringKeys(table)].map((key) => [key, ...(table.get(key) as TypedValue)]);
}

/** The components of a vector, angle, quaternion, complex number or matrix. Undefined for other types. */
export function itemComponents(item: unknown): number[] | undefined {
  if (item instanceof Vector) return [item.x, item.y, item.z];
  if (item instanceof Angle) return [item.pitch, item.yaw, item.roll];
  if (item instanceof Quaternion) return [item.w, item.x, item.y, item.z];
  return Array.isArray(item) ? item : undefined;
}

/** An array does not store its items' types. As in Wiremod, types with the same representation match each other. */
export function itemHasType(item: unknown, type: TypeName): boolean {
  if (type === "number") return typeof item === "number";
  if (type === "string") return typeof item === "string";
  if (type === "vector") return item instanceof Vector;
  if (type === "angle") return item instanceof Angle;
  if (type === "quaternion") return item instanceof Quaternion;
  if (type === "entity") return isEntityValue(item);
  const isLambda = typeof (item as { body?: unknown } | null | undefined)?.body === "function";
  if (isLambda || type === "function") return isLambda && type === "function";
  if (item instanceof HandleClass) return item.toJSON().handle === type;
  if (isHandleType(type)) return item === null;
  if (type === "ranger") return (item as RangerResult | null | undefined)?.hitNormal !== undefined || item === null;
  const initial = defaultValue(type);
  if (Array.isArray(initial)) return Array.isArray(item) && item.length === initial.length;
  return typeof item === "object" && !itemComponents(item);
}

/** Every function that changes an array or a table calls this first. Only a script that shares collections has one. */
export let writeBarrier: ((collection: E2Array | Table) => void) | undefined;

export function setWriteBarrier(barrier: (collection: E2Array | Table) => void): void {
  writeBarrier = barrier;
}
