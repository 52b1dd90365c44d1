/** Creating arrays, and adding and removing their items. */

import { arrayEntries, arrayLength, itemComponents, itemHasType, writeBarrier } from "../core/collections";
import { defaultValue, type E2Array, type TypeName } from "../core/values";

/**
 * A new array of the arguments, indexed from 1.
 * @e2 array(...): array
 */
export function arrayOfValues(values: unknown[]): E2Array {
  return [undefined, ...values];
}

/**
 * The index of the last item. If the array has gaps, the result may be the index of an item just before a gap.
 * @e2 array:count(): number
 */
export const arrayCount = arrayLength;

/**
 * An array is true even when it is empty.
 * @e2 operator is(array): number
 */
export function arrayIsTrue(): number {
  return 1;
}

function itemOrDefault(item: unknown, type: TypeName): unknown {
  return itemHasType(item, type) ? item : defaultValue(type);
}

/**
 * The item at an index. If that item is missing or has another type, the result is the type's default value.
 * @e2 operator get(array, number): E
 * @e2 array:{type}(number): E
 */
export function arrayGet(array: E2Array, index: number, type: TypeName): unknown {
  const item = array[Math.floor(index)];
  return type === "number" && typeof item === "number" ? item : itemOrDefault(item, type);
}

/**
 * Stores an item at an index, replacing any item that was there.
 * @e2 operator set(array, number, E)
 * @e2 array:set{Type}(number, E): E
 */
export function arraySet(array: E2Array, index: number, item: unknown): unknown {
  if (writeBarrier) writeBarrier(array);
  array[Math.floor(index)] = item;
  return item;
}

/**
 * Iterates over the items from index 1. The loop stops at the first item that is missing or has another type.
 * @e2 operator each(array, number): E
 */
export function* arrayEach(array: E2Array, _keyType: TypeName, type: TypeName): Iterable<[number, unknown]> {
  for (let index = 1; itemHasType(array[index], type); index++) yield [index, array[index]];
}

/**
 * Appends an item, and returns that item.
 * @e2 array:push{Type}(E): E
 */
export function arrayPush(array: E2Array, item: unknown): unknown {
  if (writeBarrier) writeBarrier(array);
  array[arrayLength(array) + 1] = item;
  return item;
}

/**
 * Inserts an item at an index, and returns that item. Items at that index and after it move up by one.
 * @e2 array:insert{Type}(number, E): E
 */
export function arrayInsert(array: E2Array, index: number, item: unknown, type: TypeName): unknown {
  if (writeBarrier) writeBarrier(array);
  if (!(index >= 0 && index <= 2 ** 31)) return defaultValue(type);
  const position = Math.trunc(index);
  const count = arrayLength(array);
  if (position <= count && count === array.length - 1) array.splice(position, 0, item);
  else {
    for (let from = count; from >= position; from--) array[from + 1] = array[from];
    array[position] = item;
  }
  return item;
}

/**
 * Inserts an item at index 1, and returns that item.
 * @e2 array:unshift{Type}(E): E
 */
export function arrayUnshift(array: E2Array, item: unknown, type: TypeName): unknown {
  return arrayInsert(array, 1, item, type);
}

function arrayTake(array: E2Array, index: number): unknown {
  if (writeBarrier) writeBarrier(array);
  const position = Math.trunc(index);
  const count = arrayLength(array);
  if (!(position >= 1 && position <= count)) return undefined;
  if (count === array.length - 1) return position === count ? array.pop() : array.splice(position, 1)[0];
  const item = array[position];
  array.copyWithin(position, position + 1, count + 1);
  array[count] = undefined;
  return item;
}

/**
 * Removes the item at an index, and returns that item. Later items move down by one.
 * @e2 array:remove{Type}(number): E
 */
export function arrayRemoveItem(array: E2Array, index: number, type: TypeName): unknown {
  return itemOrDefault(arrayTake(array, index), type);
}

/**
 * Removes the last item, and returns that item.
 * @e2 array:pop{Type}(): E
 */
export function arrayPopItem(array: E2Array, type: TypeName): unknown {
  return arrayRemoveItem(array, arrayLength(array), type);
}

/**
 * Removes the first item, and returns that item. The other items move down by one.
 * @e2 array:shift{Type}(): E
 */
export function arrayShiftItem(array: E2Array, type: TypeName): unknown {
  return arrayRemoveItem(array, 1, type);
}

/**
 * Removes the item at an index; `shift` removes the first item. Later items move down by one. Returns 1 if there was an
 * item to remove.
 * @e2 array:remove(number): number
 * @e2 array:shift(): number
 */
export function arrayRemove(array: E2Array, index = 1): number {
  return arrayTake(array, index) === undefined ? 0 : 1;
}

/**
 * Removes the last item. Returns 1 if there was an item to remove.
 * @e2 array:pop(): number
 */
export function arrayPop(array: E2Array): number {
  return arrayRemove(array, arrayLength(array));
}

/**
 * Removes the item at an index, and leaves a gap. Returns 1 if there was an item to remove.
 * @e2 array:unset(number): number
 */
export function arrayUnset(array: E2Array, index: number): number {
  if (writeBarrier) writeBarrier(array);
  if (array[index] === undefined) return 0;
  if (index > 0 && index === array.length - 1) array.pop();
  else array[index] = undefined;
  return 1;
}

/**
 * 1 if there is an item at the index.
 * @e2 array:exists(number): number
 */
export function arrayExists(array: E2Array, index: number): number {
  return array[index] === undefined ? 0 : 1;
}

/**
 * Removes every item.
 * @e2 array:clear()
 */
export function arrayClear(array: E2Array): void {
  if (writeBarrier) writeBarrier(array);
  array.length = 0;
  for (const key of Object.keys(array)) delete array[+key];
  array.push(undefined);
}

/**
 * A new array with the same items.
 * @e2 array:clone(): array
 */
export function arrayClone(array: E2Array): E2Array {
  const copy: E2Array = [undefined];
  for (const [index, item] of arrayEntries(array)) copy[index] = item;
  return copy;
}

/**
 * The index of the first item that equals the value, or 0 if no item does.
 * @e2 array:indexOf(E): number
 */
export function arrayIndexOf(array: E2Array, value: unknown, type: TypeName): number {
  const components = itemComponents(value);
  const count = arrayLength(array);
  for (let index = 1; index <= count; index++) {
    const item = array[index];
    if (
      components
        ? itemHasType(item, type) && itemComponents(item)?.every((component, at) => component === components[at])
        : item === value
    )
      return index;
  }
  return 0;
}

/**
 * A new array with this array's items, followed by the other array's items.
 * @e2 array:add(array): array
 */
export function arrayAdd(array: E2Array, other: E2Array): E2Array {
  return [undefined, ...array.slice(1, arrayLength(array) + 1), ...other.slice(1, arrayLength(other) + 1)];
}

/**
 * A new array with the items of both arrays at their own indices. Where both have an item, the other array's item wins.
 * @e2 array:merge(array): array
 */
export function arrayMerge(array: E2Array, other: E2Array): E2Array {
  const merged: E2Array = [undefined];
  const count = Math.max(arrayLength(array), arrayLength(other));
  for (let index = 1; index <= count; index++) merged.push(other[index] === undefined ? array[index] : other[index]);
  return merged;
}
