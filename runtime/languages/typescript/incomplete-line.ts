import type { Fault } from "../../sandbox/fault";

/** How sucrase and QuickJS ask for a comma or a closing bracket. */
const WANTS_SEPARATOR = /expect(ed|ing) ["'][,)\]}]["']/;
const ENDS_WITH_OPERATOR = /[([=+\-*/.&|?:]$/;
const COMMENT_LINE = /^\s*(\/\/|\/\*|\*)/;

const withoutComment = (line: string): string => line.replace(/\s\/\/.*/, "").trimEnd();

/**
 * Without semicolons, a parser notices a missing bracket or operand only at the first token of the next statement.
 * This moves such a syntax error to the end of the line that is incomplete, and leaves any other as it is.
 */
export function blameIncompleteLine(fault: Fault, source: string): Fault {
  const { line, column = 1, message } = fault;
  const lines = source.split("\n", line);
  const found = lines.pop() ?? "";
  if (found.slice(0, column - 1).trim() !== "") return fault;
  const index = lines.findLastIndex((text) => text.trim() !== "" && !COMMENT_LINE.test(text));
  if (index < 0) return fault;
  const code = withoutComment(lines[index]);
  const place = { line: index + 1, column: code.length + 1 };
  if (WANTS_SEPARATOR.test(message))
    return { ...fault, ...place, message: `A comma or a closing bracket is missing before line ${line}` };
  if (/^unexpected token/i.test(message) && ENDS_WITH_OPERATOR.test(code) && /^\s*([a-z}]|$)/.test(found))
    return { ...fault, ...place, message: `This expression is unfinished, and line ${line} does not continue it` };
  return fault;
}
