import { itemNumbers } from "./array-sequences";
import { complain } from "./errors";
import { untilEnd } from "./run";
import { defaultOf, type TypeName } from "./values";

/**
 * The argument that the number picks, counting from 1.
 * @e2 select(number, T, ...): T
 */
export function selectValue(
  index: number,
  head: unknown,
  values: unknown[],
  types: TypeName[],
  type: TypeName,
): unknown {
  const place = Math.floor(index) - 2;
  return place === -1 ? head : types[place] === type ? values[place] : defaultOf(type);
}

const lastSeen = untilEnd(new Map<number, unknown>());

/**
 * 1 if the value differs from the last one that this call was given, and the first time.
 * @e2 changed(E): number
 * @perCall
 */
export function hasChanged(value: unknown, _type: TypeName, site: number): number {
  const now = typeof value === "object" ? (itemNumbers(value)?.join() ?? value) : value;
  if (lastSeen.get(site) === now) return 0;
  lastSeen.set(site, now);
  return 1;
}

/**
 * Under `@strict`, raises an error if the number is 0.
 * @e2 assertSoft(number)
 * @e2 assertSoft(number, string)
 */
export function insistSoftly(condition: number, message = "assert failed"): void {
  if (condition === 0) complain(message, undefined);
}
