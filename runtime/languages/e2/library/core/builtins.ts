import { itemComponents } from "./collections";
import { clearedAtEnd } from "./run";
import { defaultValue, type TypeName } from "./values";

/**
 * One of the arguments after the first. The first argument says which, counting from 1, and is clamped to their number.
 * Only the chosen argument is evaluated.
 * @e2 select(number, T, ...): T
 */
export function selectValue(
  index: number,
  head: unknown,
  values: unknown[],
  types: TypeName[],
  type: TypeName,
): unknown {
  const offset = index >= 2 ? Math.min(Math.floor(index) - 2, values.length - 1) : -1;
  return offset === -1 ? head : types[offset] === type ? values[offset] : defaultValue(type);
}

const previousValues = clearedAtEnd(new Map<number, unknown>());

/**
 * 1 if the value differs from the previous value passed at this place in the script. The first call also returns 1.
 * @e2 changed(E): number
 * @perCall
 */
export function hasChanged(value: unknown, _type: TypeName, callSite: number): number {
  const current = typeof value === "object" ? (itemComponents(value)?.join() ?? value) : value;
  if (previousValues.get(callSite) === current) return 0;
  previousValues.set(callSite, current);
  return 1;
}

/**
 * 1 if the value is not the same gTable as the previous one at this place in the script. The first call also
 * returns 1.
 * @e2 changed(gtable): number
 * @perCall
 */
export function referenceHasChanged(value: unknown, callSite: number): number {
  return hasChanged(value, "function", callSite);
}
