/** Searches in flat WebAssembly text. */
import { OPCODES, type Opcode } from "./opcodes";
import type { WatFunction } from "./wat";

function toRegExp(pattern: string): RegExp {
  const source = pattern
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[$().]/g, "\\$&")
    .replaceAll("\\.\\.\\.; ", "(?:[^;]*; )*?")
    .replace(/(?<=[ =])_(?=[ ;]|$)/g, "[^ ;]+")
    .replace(/<(\w+)>/g, "(?<$1>[^ ;]+)");
  return new RegExp(`; ${source};`, "g");
}

/**
 * Finds each run of instructions that matches a pattern, and returns its captures. A pattern is a list of instructions
 * with semicolons between them. `_` matches any operand, `<name>` captures one, and `...` skips any instructions.
 */
export const matchesOf = (lines: readonly string[], pattern: string): Record<string, string>[] =>
  Array.from(`; ${lines.join("; ")};`.matchAll(toRegExp(pattern)), (match) => match.groups ?? {});

export const contains = (lines: readonly string[], pattern: string): boolean => matchesOf(lines, pattern).length > 0;

/** The type in a function's or an import's declaration, as in "i32 i64 -> i32". */
export function typeOf(declaration: string): string {
  const [params, results] = declaration.split("(result");
  return [...(params.match(/\b[if]\d\d\b/g) ?? []), "->", ...(results?.match(/\b[if]\d\d\b/g) ?? [])].join(" ");
}

/** The index of the `end` that closes the block around the line at `start`, or the number of lines. */
function endOfBlock(lines: readonly string[], start: number): number {
  let at = start;
  for (let depth = 0; at < lines.length; at++) {
    if (/^(block|loop|if)\b/.test(lines[at])) depth++;
    else if (lines[at] === "end" && depth-- === 0) break;
  }
  return at;
}

/** The lines of one case of the `br_table` at index `at`, up to the next case. The first case has the index 0. */
export function caseRange(lines: readonly string[], at: number, index: number): [start: number, end: number] {
  const block = lines.indexOf(`block ${lines[at]?.split(" ")[index + 1]}`);
  if (block < 0) return [0, 0];
  const start = endOfBlock(lines, block + 1) + 1;
  return [start, endOfBlock(lines, start)];
}

export const caseOf = (lines: readonly string[], at: number, index: number): string[] =>
  lines.slice(...caseRange(lines, at, index));

/** Whether a line is the interpreter's `switch` on the opcode. No other `switch` in QuickJS has as many cases. */
export const isDispatch = (line: string): boolean => line.startsWith("br_table") && line.split(" ").length > 200;

/** The code that the stock interpreter runs for an instruction. The `switch` has no case for opcode 0. */
export const handlerOf = ({ body }: WatFunction, opcode: Opcode): string[] =>
  caseOf(body, body.findIndex(isDispatch), OPCODES[opcode] - 1);
