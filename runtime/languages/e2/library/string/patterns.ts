import { caughtMessage, raise, softError } from "../core/errors";
import type { E2Array, Table } from "../core/values";
import { PatternMatcher } from "./pattern-matcher";
import { stringExplode, stringOffset, stringSub } from "./string";

/** A malformed pattern is an error only under `@strict`. */
function patternTry<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch (error) {
    return softError(caughtMessage(error), fallback);
  }
}

/**
 * The index of a Lua pattern's first match, or 0 if there is none. The number is the index at which the search starts.
 * @e2 string:findRE(string): number
 * @e2 string:findRE(string, number): number
 */
export function patternFind(text: string, pattern: string, index = 1): number {
  const matcher = new PatternMatcher(text, pattern);
  // Reading the captures raises an error for one that is unfinished.
  return patternTry(0, () => (matcher.search(stringOffset(text, index)) && matcher.captures() ? matcher.start + 1 : 0));
}

/**
 * An array of the captures of a Lua pattern's first match. The number is the index at which the search starts.
 * @e2 string:match(string): array
 * @e2 string:match(string, number): array
 */
export function patternMatch(text: string, pattern: string, index = 1): E2Array {
  const matcher = new PatternMatcher(text, pattern);
  return [undefined, ...patternTry([], () => (matcher.search(stringOffset(text, index)) ? matcher.captures() : []))];
}

/**
 * The first capture of a Lua pattern's first match. The number is the index at which the search starts.
 * @e2 string:matchFirst(string): string
 * @e2 string:matchFirst(string, number): string
 */
export function patternMatchFirst(text: string, pattern: string, index = 1): string {
  return String(patternMatch(text, pattern, index)[1] ?? "");
}

/**
 * A table with one array of captures for each match of a Lua pattern. The number is how many bytes to skip at the
 * start.
 * @e2 string:gmatch(string): table
 * @e2 string:gmatch(string, number): table
 */
export function patternMatchAll(text: string, pattern: string, skipped = 0): Table {
  const matcher = new PatternMatcher(stringSub(text, skipped + 1), pattern, false);
  return patternTry<Table>(new Map(), () => {
    const matches: Table = new Map();
    for (let found = matcher.search(0); found; found = matcher.searchNext())
      matches.set(matches.size + 1, ["array", [undefined, ...matcher.captures()]]);
    return matches;
  });
}

/**
 * The string with every match of a Lua pattern replaced. In the replacement, `%0` is the match and `%1` to `%9` are its
 * captures.
 * @e2 string:replaceRE(string, string): string
 */
export function patternReplace(text: string, pattern: string, replacement: string): string {
  const matcher = new PatternMatcher(text, pattern);
  const expand = (_: string, symbol: string): string => {
    if (symbol === "0") return matcher.whole();
    if (!(symbol >= "1" && symbol <= "9")) return symbol || "\0";
    return String(matcher.captures()[Number(symbol) - 1] ?? raise("invalid capture index"));
  };
  return patternTry("", () => {
    let result = "";
    let copied = 0;
    for (let found = matcher.search(0); found; found = matcher.searchNext()) {
      result += text.slice(copied, matcher.start) + replacement.replace(/%(.?)/gs, expand);
      copied = matcher.end;
    }
    return result + text.slice(copied);
  });
}

/**
 * An array of the string's pieces, split at every match of a Lua pattern.
 * @e2 string:explodeRE(string): array
 */
export function patternExplode(text: string, pattern: string): E2Array {
  if (!pattern) return stringExplode(text, "");
  const matcher = new PatternMatcher(text, pattern);
  return patternTry<E2Array>([undefined], () => {
    const pieces: E2Array = [undefined];
    let offset = 0;
    // As in Wiremod, an empty match does not advance the offset, so the text's length limits the number of splits.
    while (pieces.length <= text.length && matcher.search(offset)) {
      pieces.push(text.slice(offset, matcher.start));
      offset = matcher.end;
    }
    pieces.push(text.slice(offset));
    return pieces;
  });
}
