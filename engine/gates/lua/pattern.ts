/**
 * Lua's patterns, over strings of bytes. The matcher backtracks, so it counts its steps and stops at a limit. E2's library
 * has a matcher of its own, which runs inside the sandbox and is metered there.
 */

/** A malformed pattern, or a match that needs too many steps. */
export class PatternError extends Error {}

/** The limit for all the searches of one `Pattern`. */
export const MAX_PATTERN_STEPS = 500_000;
const MAX_DEPTH = 200;
const MAX_CAPTURES = 32;

/** The ranges of bytes in each class, as pairs of first and last. */
const CLASSES: Readonly<Record<string, string>> = {
  a: "AZaz",
  c: "\0\x1f\x7f\x7f",
  d: "09",
  g: "!~",
  l: "az",
  p: "!/:@[`{~",
  s: "\t\r  ",
  u: "AZ",
  w: "09AZaz",
  x: "09AFaf",
  z: "\0\0",
};

/** A set of bytes: the union of some ranges and some classes, or the complement of that. */
interface ByteSet {
  readonly ranges: string;
  readonly subsets?: readonly ByteSet[];
  readonly isComplement?: boolean;
}

type Item =
  | { readonly kind: "bytes"; readonly set: ByteSet; readonly quantifier: string }
  | { readonly kind: "frontier"; readonly set: ByteSet }
  | { readonly kind: "balanced"; readonly pair: string }
  | { readonly kind: "open" | "close" | "position" | "backReference"; readonly capture: number }
  | { readonly kind: "end" };

const fail = (message: string): never => {
  throw new PatternError(message);
};

function escapedSet(letter: string | undefined): ByteSet {
  if (letter === undefined) return fail("the pattern ends with %");
  const lower = letter.toLowerCase();
  return CLASSES[lower] ? { ranges: CLASSES[lower], isComplement: lower !== letter } : { ranges: letter + letter };
}

/** Parses the byte, class or bracketed set at an offset. Returns the set and the offset after it. */
function parseSet(source: string, start: number): [ByteSet, number] {
  const symbol = source[start];
  if (symbol === "%") return [escapedSet(source[start + 1]), start + 2];
  if (symbol !== "[") return [{ ranges: symbol === "." ? "\0\xff" : symbol + symbol }, start + 1];
  const isComplement = source[start + 1] === "^";
  const subsets: ByteSet[] = [];
  let ranges = "";
  let at = start + (isComplement ? 2 : 1);
  // A bracket in the first place is a member of the set.
  do {
    const first = source[at++] ?? fail("the pattern lacks a ]");
    if (first === "%") subsets.push(escapedSet(source[at++]));
    else if (source[at] === "-" && source[at + 1] !== "]") {
      ranges += first + source[at + 1];
      at += 2;
    } else ranges += first + first;
  } while (source[at] !== "]");
  return [{ ranges, subsets, isComplement }, at + 1];
}

function parseItems(source: string): Item[] {
  const items: Item[] = [];
  const unclosed: number[] = [];
  let captures = 0;
  for (let at = 0; at < source.length; ) {
    const symbol = source[at];
    const escaped = symbol === "%" ? source[at + 1] : "";
    if (symbol === "(") {
      if (captures === MAX_CAPTURES) fail(`the pattern has more than ${MAX_CAPTURES} captures`);
      const isPosition = source[at + 1] === ")";
      if (!isPosition) unclosed.push(captures);
      items.push({ kind: isPosition ? "position" : "open", capture: captures++ });
      at += isPosition ? 2 : 1;
    } else if (symbol === ")") {
      items.push({ kind: "close", capture: unclosed.pop() ?? fail("the pattern lacks a (") });
      at++;
    } else if (symbol === "$" && at === source.length - 1) {
      items.push({ kind: "end" });
      at++;
    } else if (escaped === "b") {
      if (at + 4 > source.length) fail("%b needs two characters");
      items.push({ kind: "balanced", pair: source.slice(at + 2, at + 4) });
      at += 4;
    } else if (escaped === "f") {
      if (source[at + 2] !== "[") fail("%f needs a set in brackets");
      const [set, next] = parseSet(source, at + 2);
      items.push({ kind: "frontier", set });
      at = next;
    } else if (escaped >= "0" && escaped <= "9") {
      const capture = Number(escaped) - 1;
      if (capture < 0 || capture >= captures || unclosed.includes(capture)) fail(`there is no capture %${escaped}`);
      items.push({ kind: "backReference", capture });
      at += 2;
    } else {
      const [set, next] = parseSet(source, at);
      const quantifier = "*+-?".includes(source[next] ?? " ") ? source[next] : "";
      items.push({ kind: "bytes", set, quantifier });
      at = next + quantifier.length;
    }
  }
  return unclosed.length ? fail("the pattern lacks a )") : items;
}

/** Every method, and the constructor, throws `PatternError`. */
export class Pattern {
  steps = 0;
  readonly #items: readonly Item[];
  readonly #isAnchored: boolean;
  #text = "";
  /** The offsets of each capture. A position capture has the end −1. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];

  constructor(source: string) {
    this.#isAnchored = source[0] === "^";
    this.#items = parseItems(source.slice(Number(this.#isAnchored)));
  }

  occursIn(text: string): boolean {
    this.#text = text;
    const last = this.#isAnchored ? 0 : text.length;
    for (let at = 0; at <= last; at++) if (this.#match(at, 0, 0) >= 0) return true;
    return false;
  }

  /** Lua 5.1's `gsub`, with a string as the replacement. The steps also bound the result's length. */
  replaceIn(text: string, replacement: string): string {
    this.#text = text;
    let result = "";
    let copied = 0;
    for (let at = 0; at <= text.length; ) {
      const end = this.#match(at, 0, 0);
      if (end >= 0) {
        result += text.slice(copied, at) + this.#expand(replacement, text.slice(at, end));
        copied = end;
      }
      if (this.#isAnchored) break;
      at = Math.max(end, at + 1);
    }
    return result + text.slice(copied);
  }

  #count(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_PATTERN_STEPS) fail(`the pattern needs more than ${MAX_PATTERN_STEPS} steps`);
  }

  #expand(replacement: string, whole: string): string {
    this.#count(replacement.length);
    return replacement.replace(/%(.?)/gs, (_, symbol: string) => {
      const piece = symbol >= "0" && symbol <= "9" ? this.#captured(Number(symbol), whole) : symbol || "\0";
      this.#count(piece.length);
      return piece;
    });
  }

  /** Capture 0 is the whole match. So is capture 1, if the pattern has no captures. */
  #captured(number: number, whole: string): string {
    if (number === 0 || (number === 1 && this.#starts.length === 0)) return whole;
    const [start = fail(`there is no capture %${number}`), end] = [this.#starts[number - 1], this.#ends[number - 1]];
    return end < 0 ? String(start + 1) : this.#text.slice(start, end);
  }

  #has({ ranges, subsets, isComplement = false }: ByteSet, byte: string | undefined): boolean {
    if (byte === undefined) return false;
    this.#count(1 + (ranges.length >> 3));
    for (let i = 0; i < ranges.length; i += 2) if (byte >= ranges[i] && byte <= ranges[i + 1]) return !isComplement;
    return (subsets?.some((subset) => this.#has(subset, byte)) ?? false) !== isComplement;
  }

  /** Matches the items from index `first` against the text from offset `start`. Returns the match's end, or −1. */
  #match(start: number, first: number, depth: number): number {
    if (depth > MAX_DEPTH) fail(`the pattern has more than ${MAX_DEPTH} repeated items`);
    let at = start;
    for (let index = first; index < this.#items.length && at >= 0; index++) {
      this.#count(1);
      const item = this.#items[index];
      if (item.kind === "bytes" && item.quantifier)
        return this.#matchRepeated(item.set, item.quantifier, at, index + 1, depth + 1);
      at = this.#after(item, at);
    }
    return at;
  }

  #matchRepeated(set: ByteSet, quantifier: string, start: number, next: number, depth: number): number {
    const text = this.#text;
    let at = start;
    if (quantifier === "-") {
      for (;;) {
        const end = this.#match(at, next, depth);
        if (end >= 0 || !this.#has(set, text[at++])) return end;
      }
    }
    while ((quantifier !== "?" || at === start) && this.#has(set, text[at])) at++;
    for (const shortest = quantifier === "+" ? start + 1 : start; at >= shortest; at--) {
      const end = this.#match(at, next, depth);
      if (end >= 0) return end;
    }
    return -1;
  }

  /** The offset after one item that can match in only one way, or −1. */
  #after(item: Item, at: number): number {
    const text = this.#text;
    switch (item.kind) {
      case "bytes":
        return this.#has(item.set, text[at]) ? at + 1 : -1;
      case "frontier":
        return !this.#has(item.set, text[at - 1] ?? "\0") && this.#has(item.set, text[at] ?? "\0") ? at : -1;
      case "balanced":
        return this.#afterBalanced(item.pair, at);
      case "end":
        return at === text.length ? at : -1;
      case "backReference": {
        const end = this.#ends[item.capture];
        if (end < 0) return -1;
        const copy = text.slice(this.#starts[item.capture], end);
        this.#count(copy.length >> 3);
        return text.startsWith(copy, at) ? at + copy.length : -1;
      }
      case "close":
        this.#ends[item.capture] = at;
        return at;
      default:
        this.#starts[item.capture] = at;
        this.#ends[item.capture] = -1;
        return at;
    }
  }

  #afterBalanced([opener, closer]: string, start: number): number {
    const text = this.#text;
    if (text[start] !== opener) return -1;
    for (let level = 1, at = start + 1; at < text.length; at++) {
      this.#count(1);
      if (text[at] === closer) level--;
      else if (text[at] === opener) level++;
      if (level === 0) return at + 1;
    }
    return -1;
  }
}
