/** A backtracking matcher for Lua patterns. Regular expressions cannot replace it, because they cannot express `%b`. */
import { raise } from "../core/errors";

const PATTERN_CLASSES: Record<string, RegExp | undefined> = {
  a: /[A-Za-z]/,
  c: /[^ -~\x80-\xff]/,
  d: /\d/,
  g: /[!-~]/,
  l: /[a-z]/,
  p: /[!-/:-@[-`{-~]/,
  s: /[ \t-\r]/,
  u: /[A-Z]/,
  w: /[A-Za-z\d]/,
  x: /[A-Fa-f\d]/,
  z: /\0/,
};

const PATTERN_MAX_DEPTH = 200;
const PATTERN_MAX_CAPTURES = 32;

/** Whether the byte is in the character class that `%` and the letter name. */
function patternClassHas(letter: string, byte: string): boolean {
  const lowercase = letter.toLowerCase();
  const members = PATTERN_CLASSES[lowercase];
  return members ? members.test(byte) === (lowercase === letter) : letter === byte;
}

/** A position capture, `()`, has no end. */
type PatternCapture = { start: number; end: number | "open" | "position" };

export class PatternMatcher {
  /** The offsets of the last match. */
  start = 0;
  end = 0;
  private groups: PatternCapture[] = [];
  private readonly text: string;
  private readonly pattern: string;
  readonly isAnchored: boolean;

  constructor(text: string, pattern: string, mayAnchor = true) {
    this.text = text;
    this.isAnchored = mayAnchor && pattern[0] === "^";
    this.pattern = this.isAnchored ? pattern.slice(1) : pattern;
  }

  /** Finds the first match at or after an offset. */
  search(offset: number): boolean {
    for (this.start = offset; this.start <= this.text.length; this.start++) {
      this.groups = [];
      this.end = this.matchFrom(this.start, 0, 0);
      if (this.end >= 0) return true;
      if (this.isAnchored) break;
    }
    return false;
  }

  /** Finds the next match. The search advances by at least one byte, so that an empty match is not found twice. */
  searchNext(): boolean {
    return !this.isAnchored && this.search(Math.max(this.end, this.start + 1));
  }

  whole(): string {
    return this.text.slice(this.start, this.end);
  }

  /** The captures, or the whole match if the pattern has none. */
  captures(): (string | number)[] {
    if (!this.groups.length) return [this.whole()];
    return this.groups.map(({ start, end }) => {
      if (end === "open") return raise("unfinished capture");
      return end === "position" ? start + 1 : this.text.slice(start, end);
    });
  }

  /** Matches the pattern from offset `step` against the text from offset `at`. Returns the match's end, or -1. */
  private matchFrom(at: number, step: number, depth: number): number {
    if (depth > PATTERN_MAX_DEPTH) raise("pattern too complex");
    const { text, pattern } = this;
    while (at >= 0 && step < pattern.length) {
      const symbol = pattern[step];
      const escaped = symbol === "%" ? pattern[step + 1] : "";
      if (symbol === "(") return this.openGroup(at, step + 1, depth + 1);
      if (symbol === ")") return this.closeGroup(at, step + 1, depth + 1);
      if (symbol === "$" && step === pattern.length - 1) return at === text.length ? at : -1;
      if (escaped === "b") {
        at = this.afterBalanced(at, pattern[step + 2], pattern[step + 3]);
        step += 4;
      } else if (escaped === "f") {
        const set = step + 2;
        if (pattern[set] !== "[") raise("missing '[' after '%f' in pattern");
        step = this.afterItem(set);
        if (this.itemMatches(set, step, text[at - 1] ?? "\0") || !this.itemMatches(set, step, text[at] ?? "\0"))
          return -1;
      } else if (escaped >= "0" && escaped <= "9") {
        at = this.afterBackReference(at, this.groups[Number(escaped) - 1]);
        step += 2;
      } else {
        const next = this.afterItem(step);
        if ("*+-?".includes(pattern[next] ?? " ")) return this.matchRepeated(at, step, next, depth + 1);
        at = this.itemMatches(step, next, text[at]) ? at + 1 : -1;
        step = next;
      }
    }
    return at;
  }

  private matchRepeated(at: number, item: number, next: number, depth: number): number {
    const quantifier = this.pattern[next];
    let reach = at;
    if (quantifier === "-") {
      for (;;) {
        const end = this.matchFrom(reach, next + 1, depth);
        if (end >= 0 || !this.itemMatches(item, next, this.text[reach++])) return end;
      }
    }
    const furthest = quantifier === "?" ? at + 1 : this.text.length;
    while (reach < furthest && this.itemMatches(item, next, this.text[reach])) reach++;
    for (const nearest = quantifier === "+" ? at + 1 : at; reach >= nearest; reach--) {
      const end = this.matchFrom(reach, next + 1, depth);
      if (end >= 0) return end;
    }
    return -1;
  }

  private openGroup(at: number, step: number, depth: number): number {
    if (this.groups.length === PATTERN_MAX_CAPTURES) raise("too many captures");
    const isPosition = this.pattern[step] === ")";
    this.groups.push({ start: at, end: isPosition ? "position" : "open" });
    const end = this.matchFrom(at, isPosition ? step + 1 : step, depth);
    if (end < 0) this.groups.pop();
    return end;
  }

  private closeGroup(at: number, step: number, depth: number): number {
    const group = this.groups.findLast(({ end }) => end === "open") ?? raise("invalid pattern capture");
    group.end = at;
    const end = this.matchFrom(at, step, depth);
    if (end < 0) group.end = "open";
    return end;
  }

  private afterBalanced(at: number, opener?: string, closer?: string): number {
    if (!closer) raise("unbalanced pattern");
    if (this.text[at] !== opener) return -1;
    for (let level = 1, reach = at + 1; reach < this.text.length; reach++) {
      if (this.text[reach] === closer) level--;
      else if (this.text[reach] === opener) level++;
      if (level === 0) return reach + 1;
    }
    return -1;
  }

  private afterBackReference(at: number, group?: PatternCapture): number {
    if (!group || group.end === "open") return raise("invalid capture index");
    if (group.end === "position") return -1;
    const copy = this.text.slice(group.start, group.end);
    return this.text.startsWith(copy, at) ? at + copy.length : -1;
  }

  /** The pattern offset just after one item: a byte, a class or a set. */
  private afterItem(item: number): number {
    const { pattern } = this;
    if (pattern[item] === "%") return item + 1 < pattern.length ? item + 2 : raise("malformed pattern (ends with '%')");
    if (pattern[item] !== "[") return item + 1;
    let step = pattern[item + 1] === "^" ? item + 2 : item + 1;
    do {
      if (step >= pattern.length) raise("malformed pattern (missing ']')");
      step += pattern[step] === "%" ? 2 : 1;
    } while (pattern[step] !== "]");
    return step + 1;
  }

  private itemMatches(item: number, next: number, byte: string | undefined): boolean {
    if (byte === undefined) return false;
    const { pattern } = this;
    if (pattern[item] === "%") return patternClassHas(pattern[item + 1], byte);
    if (pattern[item] !== "[") return pattern[item] === "." || pattern[item] === byte;
    const isInverted = pattern[item + 1] === "^";
    for (let step = isInverted ? item + 2 : item + 1; step < next - 1; step++) {
      const first = pattern[step];
      if (first === "%") {
        if (patternClassHas(pattern[++step], byte)) return !isInverted;
      } else {
        if (pattern[step + 1] === "-" && step + 2 < next - 1) step += 2;
        if (first <= byte && byte <= pattern[step]) return !isInverted;
      }
    }
    return isInverted;
  }
}
