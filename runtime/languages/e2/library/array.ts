/** Making arrays, and putting items in and taking them out. */
import { itemFits, itemNumbers, listCount, listEntries } from "./array-sequences";
import { defaultOf, type List, type TypeName } from "./values";

/**
 * An array of the arguments, numbered from 1.
 * @e2 array(...): array
 */
export function listOfValues(values: unknown[]): List {
  return [undefined, ...values];
}

/**
 * An array is true even when it is empty.
 * @e2 operator is(array): number
 */
export function listIsTrue(): number {
  return 1;
}

function itemOrDefault(item: unknown, type: TypeName): unknown {
  return itemFits(item, type) ? item : defaultOf(type);
}

/**
 * The item at an index, or the type's default if there is none of that type.
 * @e2 operator get(array, number): E
 * @e2 array:{type}(number): E
 */
export function listGet(list: List, index: number, type: TypeName): unknown {
  const item = list[Math.floor(index)];
  return type === "number" && typeof item === "number" ? item : itemOrDefault(item, type);
}

/**
 * Puts an item at an index, in place of what was there.
 * @e2 operator set(array, number, E)
 * @e2 array:set{Type}(number, E): E
 */
export function listSet(list: List, index: number, item: unknown): unknown {
  list[Math.floor(index)] = item;
  return item;
}

/**
 * Goes through the items from 1, and stops at the first that is missing or of another type.
 * @e2 operator each(array, number): E
 */
export function* listEach(list: List, _keyType: TypeName, type: TypeName): Iterable<[number, unknown]> {
  for (let index = 1; itemFits(list[index], type); index++) yield [index, list[index]];
}

/**
 * Adds an item at the end, and returns it.
 * @e2 array:push{Type}(E): E
 */
export function listPush(list: List, item: unknown): unknown {
  list[listCount(list) + 1] = item;
  return item;
}

/**
 * Adds an item at an index, moving those from there onwards up by one, and returns it.
 * @e2 array:insert{Type}(number, E): E
 */
export function listInsert(list: List, index: number, item: unknown, type: TypeName): unknown {
  if (!(index >= 0 && index <= 2 ** 31)) return defaultOf(type);
  const place = Math.trunc(index);
  const count = listCount(list);
  if (place <= count && count === list.length - 1) list.splice(place, 0, item);
  else {
    for (let from = count; from >= place; from--) list[from + 1] = list[from];
    list[place] = item;
  }
  return item;
}

/**
 * Adds an item at the front, and returns it.
 * @e2 array:unshift{Type}(E): E
 */
export function listUnshift(list: List, item: unknown, type: TypeName): unknown {
  return listInsert(list, 1, item, type);
}

function listTake(list: List, index: number): unknown {
  const place = Math.trunc(index);
  const count = listCount(list);
  if (!(place >= 1 && place <= count)) return undefined;
  if (count === list.length - 1) return place === count ? list.pop() : list.splice(place, 1)[0];
  const item = list[place];
  list.copyWithin(place, place + 1, count + 1);
  list[count] = undefined;
  return item;
}

/**
 * Takes out the item at an index, moving the later ones down, and returns it.
 * @e2 array:remove{Type}(number): E
 */
export function listRemoveItem(list: List, index: number, type: TypeName): unknown {
  return itemOrDefault(listTake(list, index), type);
}

/**
 * Takes out the last item, and returns it.
 * @e2 array:pop{Type}(): E
 */
export function listPopItem(list: List, type: TypeName): unknown {
  return listRemoveItem(list, listCount(list), type);
}

/**
 * Takes out the first item, moving the rest down, and returns it.
 * @e2 array:shift{Type}(): E
 */
export function listShiftItem(list: List, type: TypeName): unknown {
  return listRemoveItem(list, 1, type);
}

/**
 * Drops the item at an index, or the first, moving the later ones down. Returns 1 if there was one.
 * @e2 array:remove(number): number
 * @e2 array:shift(): number
 */
export function listRemove(list: List, index = 1): number {
  return listTake(list, index) === undefined ? 0 : 1;
}

/**
 * Drops the last item. Returns 1 if there was one.
 * @e2 array:pop(): number
 */
export function listPop(list: List): number {
  return listRemove(list, listCount(list));
}

/**
 * Drops the item at an index, leaving a gap. Returns 1 if there was one.
 * @e2 array:unset(number): number
 */
export function listUnset(list: List, index: number): number {
  if (list[index] === undefined) return 0;
  if (index > 0 && index === list.length - 1) list.pop();
  else list[index] = undefined;
  return 1;
}

/**
 * 1 if there is an item at the index.
 * @e2 array:exists(number): number
 */
export function listExists(list: List, index: number): number {
  return list[index] === undefined ? 0 : 1;
}

/**
 * Drops every item.
 * @e2 array:clear()
 */
export function listClear(list: List): void {
  list.length = 0;
  for (const key of Object.keys(list)) delete list[+key];
  list.push(undefined);
}

/**
 * A new array with the same items.
 * @e2 array:clone(): array
 */
export function listClone(list: List): List {
  const copy: List = [undefined];
  for (const [index, item] of listEntries(list)) copy[index] = item;
  return copy;
}

/**
 * The index of the first item that equals the value, or 0.
 * @e2 array:indexOf(E): number
 */
export function listIndexOf(list: List, wanted: unknown, type: TypeName): number {
  const parts = itemNumbers(wanted);
  const count = listCount(list);
  for (let index = 1; index <= count; index++) {
    const item = list[index];
    if (parts ? itemFits(item, type) && itemNumbers(item)?.every((part, at) => part === parts[at]) : item === wanted)
      return index;
  }
  return 0;
}

/**
 * A new array of the first one's items and then the second one's.
 * @e2 array:add(array): array
 */
export function listAdd(list: List, other: List): List {
  return [undefined, ...list.slice(1, listCount(list) + 1), ...other.slice(1, listCount(other) + 1)];
}

/**
 * A new array with the items of both. Where both have an index, the second one's item is kept.
 * @e2 array:merge(array): array
 */
export function listMerge(list: List, other: List): List {
  const merged: List = [undefined];
  const count = Math.max(listCount(list), listCount(other));
  for (let index = 1; index <= count; index++) merged.push(other[index] === undefined ? list[index] : other[index]);
  return merged;
}
