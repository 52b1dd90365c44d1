/** Checks the JSON of shared values. The host stores the text, and needs only to know which collections it refers to. */
import { parseJson } from "../chip/params";
import type { Quota } from "../chip/quota";
import { HostCallError } from "../sandbox/fault";

/** The fuel for the host to parse and check one character. */
export const PARSE_FUEL = 3;

/** A matrix4 has 16 fields, and a ranger 19. */
const MAX_FIELDS = 24;

/**
 * The characters that one run accepts from other owners. The guest decodes a character with less than 50 fuel, so
 * another owner's values take less than half of the soft quota.
 */
export const foreignAllowance = ({ soft }: Quota): number => soft / 100;

function invalid(): never {
  throw new HostCallError("Expected a shared value");
}

const isPlain = (value: unknown): boolean => typeof value === "number" || typeof value === "string";

/** Adds the id of the collection that `value` refers to, if there is one. */
function checkValue(value: unknown, references: Set<number>): void {
  if (isPlain(value)) return;
  if (!Array.isArray(value) || value.length > MAX_FIELDS || typeof value[0] !== "string" || !value.every(isPlain))
    invalid();
  if (value[0] !== "array" && value[0] !== "table") return;
  if (!Number.isSafeInteger(value[1])) invalid();
  references.add(value[1]);
}

function checkCollection(collection: unknown, references: Set<number>): void {
  if (!Array.isArray(collection) || collection.length > 2) invalid();
  const [items, keys] = collection;
  if (!Array.isArray(items)) invalid();
  if (keys !== undefined && !(Array.isArray(keys) && keys.length === items.length && keys.every(isPlain))) invalid();
  for (const item of items) if (item !== null) checkValue(item, references);
}

/** The collection that the text of a `SharedValue` refers to. Throws `HostCallError` for any other text. */
export function referenceOfValue(text: string): number | undefined {
  const references = new Set<number>();
  checkValue(parseJson(text), references);
  return [...references][0];
}

/** The collections that the text of a `SharedCollection` refers to. Throws `HostCallError` for any other text. */
export function referencesOfCollection(text: string): number[] {
  const references = new Set<number>();
  checkCollection(parseJson(text), references);
  return [...references];
}

/** Throws `HostCallError` unless the text is a `SharedCopy` with its own collections. */
export function checkCopy(text: string): void {
  const [copy, references] = [parseJson(text), new Set<number>()];
  if (!Array.isArray(copy) || copy.length !== 2 || !Array.isArray(copy[1])) invalid();
  checkValue(copy[0], references);
  for (const pair of copy[1]) {
    if (!Array.isArray(pair) || pair.length !== 2 || typeof pair[0] !== "number") invalid();
    checkCollection(pair[1], references);
  }
}
