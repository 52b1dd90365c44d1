import { complain } from "./errors";
import { bytesAsText } from "./language";
import { valueText } from "./value-text";
import { defaultOf, type TypeName } from "./values";

/**
 * Writes its arguments to the log, on one line.
 * @e2 print(...)
 */
export function printValues(values: unknown[], types: TypeName[]): void {
  print(bytesAsText(values.map((value, i) => valueText(value, types[i])).join("\t")));
}

/**
 * Writes its arguments to the log, but for the vectors: those are colours, which the log does not have.
 * @e2 printColor(...)
 */
export function printWithoutColours(values: unknown[], types: TypeName[]): void {
  const words = values.map((value, i) => (types[i].startsWith("vector") ? "" : valueText(value, types[i])));
  print(bytesAsText(words.join("")));
}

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

const lastSeen = new Map<number, unknown>();

/**
 * 1 if the value differs from the last one that this call was given, and the first time.
 * @e2 changed(E): number
 * @perCall
 */
export function hasChanged(value: unknown, type: TypeName, site: number): number {
  const isNumbers = typeof value === "object" && !["entity", "ranger", "wirelink"].includes(type);
  const now = isNumbers ? Object.values(value as object).join() : value;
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

/**
 * 1 while this run is inside the fuel that it may use every tick for ever.
 * @e2 perf(): number
 */
export function isWithinBudget(): number {
  return perf() ? 1 : 0;
}
