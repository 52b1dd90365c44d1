import { clamp } from "../../math/units";
import { type ActionContext, action, type Family } from "../action/action";
import { A_TO_H, array, flag, MAX_BYTES, number, string } from "../action/ports";
import { binary, clampedSelect, identity, unary } from "../action/templates";
import { formatNumber, parseNumber, trim } from "../lua/numbers";
import { Pattern, PatternError } from "../lua/pattern";
import { occurrences } from "../lua/search";

const OUT = string("Out");

/** The addresses of the two gates that pass a string through cells. The bytes follow the length. */
const [CLOCK_CELL, LENGTH_CELL, FIRST_BYTE_CELL] = [0, 1, 2];

/** Converts a Lua index, in which −1 is the last byte, to one that counts from the first. */
const absolute = (index: number, { length }: string): number =>
  index <= -1 ? length + Math.trunc(index) + 1 : Math.trunc(index);

const substring = (bytes: string, first: number, last: number): string =>
  bytes.slice(Math.max(absolute(first, bytes), 1) - 1, Math.max(absolute(last, bytes), 0));

/** Charges for the pattern's steps. If the pattern fails, warns and returns undefined. */
export function withPattern<T>(source: string, gate: ActionContext, use: (pattern: Pattern) => T): T | undefined {
  let pattern: Pattern | undefined;
  try {
    pattern = new Pattern(source);
    return use(pattern);
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    gate.warn(error.message);
    return undefined;
  } finally {
    gate.charge(pattern?.steps ?? 0);
  }
}

function find(bytes: string, wanted: string, index: number): number {
  const start = clamp(absolute(index, bytes) - 1, 0, bytes.length);
  const [offset = -1] = wanted ? occurrences(bytes, wanted, start) : [start];
  return offset + 1;
}

function split(bytes: string, separator: string): string[] {
  if (!separator) return [...bytes];
  const ends = [...occurrences(bytes, separator), bytes.length];
  return ends.map((end, i) => bytes.slice(i && ends[i - 1] + separator.length, end));
}

export const STRING: Family = {
  string_ident: identity(string),
  string_ceq: binary("1 if A and B are the same.", string, flag, (a, b) => a === b),
  string_cineq: binary("1 if A and B differ.", string, flag, (a, b) => a !== b),
  string_length: unary("The number of bytes in A.", string, number, (a) => a.length),
  string_index: action(
    "The byte at `Index`, as a string. A negative index counts from the end.",
    [...string("A"), ...number("Index")],
    OUT,
    ([a, index]) => substring(a, index, index),
  ),
  string_sub: action(
    "The bytes from `Start` to `End`, both included. A negative index counts from the end.",
    [...string("A"), ...number("Start", "End")],
    OUT,
    ([a, first, last]) => substring(a, first, last),
  ),
  string_find: action(
    "The index of the first B in A, from `StartIndex` on, or 0. B is plain text.",
    [...string("A", "B"), ...number("StartIndex")],
    number("Out"),
    ([a, b, start]) => find(a, b, start),
  ),
  string_explode: action(
    "The pieces of A between each `Separator`, which is plain text. An empty separator splits A into bytes.",
    string("A", "Separator"),
    array("Out"),
    ([a, separator]) => split(a, separator),
  ),
  string_concat: action("The inputs, joined in order.", string(...A_TO_H), OUT, (pieces) => pieces.join("")),
  string_repeat: action("`Num` copies of A.", [...string("A"), ...number("Num")], OUT, ([a, count]) =>
    // One copy more than fits is enough for the output to refuse the result.
    a ? a.repeat(clamp(count, 0, MAX_BYTES / a.length + 1)) : "",
  ),
  string_replace: action(
    "Replaces each match of the Lua pattern `ToBeReplaced`. In `Replacer`, `%0` is the match and `%1` to `%9` are its captures.",
    string("String", "ToBeReplaced", "Replacer"),
    OUT,
    ([text, source, replacement], gate) => withPattern(source, gate, (pattern) => pattern.replaceIn(text, replacement)),
  ),
  string_upper: unary("A with its ASCII letters in upper case.", string, string, (a) =>
    a.replace(/[a-z]+/g, (letters) => letters.toUpperCase()),
  ),
  string_lower: unary("A with its ASCII letters in lower case.", string, string, (a) =>
    a.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  ),
  string_trim: unary("A without white space at either end.", string, string, trim),
  string_reverse: unary("A's bytes in the opposite order.", string, string, (a) => [...a].reverse().join("")),
  string_tonum: unary("The number that A spells, or 0.", string, number, parseNumber),
  string_tostr: unary("A as text, with up to 14 significant digits.", number, string, formatNumber),
  string_tobyte: unary("The value of A's first byte, or 0.", string, number, (a) => a.charCodeAt(0)),
  string_tochar: unary("The byte whose value is A. A value outside 0 to 255 counts as 0.", number, string, (a) =>
    String.fromCharCode(a >= 0 && a <= 255 ? a : 0),
  ),
  string_select: clampedSelect(string),
  string_to_memory: action(
    "Offers A in cells. Cell 0 is 1 while a new string waits, cell 1 is its length, and its bytes follow. Writing 0 to cell 0 lets the next string in.",
    string("A"),
    number("Memory"),
    ([a], { variables }) => {
      if (!variables.isWaiting && a !== variables.text) Object.assign(variables, { text: a, isWaiting: true });
      return 0;
    },
    {
      variables: { text: "", isWaiting: false },
      cells: {
        size: FIRST_BYTE_CELL + MAX_BYTES,
        read(address, { variables: { text, isWaiting } }) {
          if (address === CLOCK_CELL) return Number(isWaiting);
          return address === LENGTH_CELL ? text.length : text.charCodeAt(address - FIRST_BYTE_CELL) || 0;
        },
        write(address, value, { variables }) {
          const isAccepted = address === CLOCK_CELL && value === 0;
          if (isAccepted) variables.isWaiting = false;
          return isAccepted;
        },
      },
    },
  ),
  string_from_memory: action(
    "Builds a string from cells. Write its length to cell 1 and its bytes from cell 2 on, and then 1 to cell 0.",
    [],
    [...OUT, ...number("Memory")],
    (_, gate) => {
      const length = Math.min(gate.load(LENGTH_CELL), MAX_BYTES);
      const bytes = Array.from({ length }, (_byte, i) => String.fromCharCode(gate.load(FIRST_BYTE_CELL + i) & 255));
      return [bytes.join(""), 0];
    },
    {
      cells: {
        size: FIRST_BYTE_CELL + MAX_BYTES,
        write(address, value, gate) {
          if (address !== CLOCK_CELL && value >= 0) gate.store(address, Math.floor(value));
          return address === CLOCK_CELL && value === 1;
        },
      },
    },
  ),
};
