/** The formatter's safety check. Spaces are part of E2's grammar, so the parser has the last word on a new layout. */
import { FaultError } from "../../../sandbox/fault";
import { parseFile } from "../syntax/parse";
import type { IsDefined } from "../syntax/preprocess";

/** Limits the check's time: the number of combinations of `#ifdef` results, times the script's length. */
const MAX_CHECKED_CHARACTERS = 1 << 22;

/** Keeps only the line of each location. */
const withoutColumns = (_key: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && "column" in value && "line" in value ? value.line : value;

/** The syntax tree as text, or undefined if the script has a syntax error. */
function treeOf(source: string, isDefined: IsDefined): string | undefined {
  try {
    return JSON.stringify(parseFile("", source, isDefined).body, withoutColumns);
  } catch (error) {
    if (error instanceof FaultError) return undefined;
    throw error;
  }
}

/**
 * Whether two texts give the same syntax tree, with each node on the same line. The functions that exist depend on the
 * game, so the trees must match for every combination of `#ifdef` results. At least one combination must parse.
 */
export function haveSameTree(original: string, formatted: string): boolean {
  const pending = [new Map<string, boolean>()];
  let [parses, checked] = [false, 0];
  for (let assumed = pending.pop(); assumed; assumed = pending.pop()) {
    checked += original.length;
    if (checked > MAX_CHECKED_CHARACTERS) return false;
    const results = assumed;
    const isDefined: IsDefined = (signature) => {
      const key = JSON.stringify(signature);
      if (!results.has(key)) {
        // Each pending combination costs a parse, so a longer queue could never be finished.
        if (checked + pending.length * original.length <= MAX_CHECKED_CHARACTERS)
          pending.push(new Map(results).set(key, false));
        results.set(key, true);
      }
      return results.get(key) as boolean;
    };
    const tree = treeOf(original, isDefined);
    if (tree !== treeOf(formatted, isDefined)) return false;
    parses ||= tree !== undefined;
  }
  return parses;
}
