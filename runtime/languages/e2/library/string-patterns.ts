import { caught, complain, raise } from "./errors";
import { stringExplode, stringOffset, stringSub } from "./string";
import { PatternMatcher } from "./string-matcher";
import type { List, Table } from "./values";

/** A malformed pattern is an error only under `@strict`. */
function patternGuarded<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch (error) {
    return complain(caught(error), fallback);
  }
}

/**
 * Where a Lua pattern first matches, from the start or from a given place, or else 0.
 * @e2 string:findRE(string): number
 * @e2 string:findRE(string, number): number
 */
export function patternFind(text: string, pattern: string, place = 1): number {
  const matcher = new PatternMatcher(text, pattern);
  // Reading the captures shows up one that was left open.
  return patternGuarded(0, () =>
    matcher.search(stringOffset(text, place)) && matcher.captures() ? matcher.start + 1 : 0,
  );
}

/**
 * The captures of a Lua pattern's first match, from the start or from a given place.
 * @e2 string:match(string): array
 * @e2 string:match(string, number): array
 */
export function patternMatch(text: string, pattern: string, place = 1): List {
  const matcher = new PatternMatcher(text, pattern);
  return [
    undefined,
    ...patternGuarded([], () => (matcher.search(stringOffset(text, place)) ? matcher.captures() : [])),
  ];
}

/**
 * The first capture of a Lua pattern's first match, from the start or from a given place.
 * @e2 string:matchFirst(string): string
 * @e2 string:matchFirst(string, number): string
 */
export function patternMatchFirst(text: string, pattern: string, place = 1): string {
  return String(patternMatch(text, pattern, place)[1] ?? "");
}

/**
 * An array of captures for each match of a Lua pattern. The number is how many bytes to skip.
 * @e2 string:gmatch(string): table
 * @e2 string:gmatch(string, number): table
 */
export function patternMatchAll(text: string, pattern: string, skipped = 0): Table {
  const matcher = new PatternMatcher(stringSub(text, skipped + 1), pattern, false);
  return patternGuarded<Table>(new Map(), () => {
    const matches: Table = new Map();
    for (let found = matcher.search(0); found; found = matcher.searchOn())
      matches.set(matches.size + 1, ["array", [undefined, ...matcher.captures()]]);
    return matches;
  });
}

/**
 * Replaces every match of a Lua pattern. In the replacement, `%0` is the match and `%1` to `%9` are its captures.
 * @e2 string:replaceRE(string, string): string
 */
export function patternReplace(text: string, pattern: string, replacement: string): string {
  const matcher = new PatternMatcher(text, pattern);
  const expand = (_: string, symbol: string): string => {
    if (symbol === "0") return matcher.whole();
    if (!(symbol >= "1" && symbol <= "9")) return symbol || "\0";
    return String(matcher.captures()[Number(symbol) - 1] ?? raise("invalid capture index"));
  };
  return patternGuarded("", () => {
    let result = "";
    let copied = 0;
    for (let found = matcher.search(0); found; found = matcher.searchOn()) {
      result += text.slice(copied, matcher.start) + replacement.replace(/%(.?)/gs, expand);
      copied = matcher.end;
    }
    return result + text.slice(copied);
  });
}

/**
 * Splits the text at every match of a Lua pattern.
 * @e2 string:explodeRE(string): array
 */
export function patternExplode(text: string, pattern: string): List {
  if (!pattern) return stringExplode(text, "");
  const matcher = new PatternMatcher(text, pattern);
  return patternGuarded<List>([undefined], () => {
    const parts: List = [undefined];
    let offset = 0;
    // As in the game, an empty match does not move on: the text's length bounds the number of cuts.
    while (parts.length <= text.length && matcher.search(offset)) {
      parts.push(text.slice(offset, matcher.start));
      offset = matcher.end;
    }
    parts.push(text.slice(offset));
    return parts;
  });
}
