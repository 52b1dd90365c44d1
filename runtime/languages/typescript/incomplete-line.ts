import type { Fault } from "../../sandbox/fault";

/** Matches the errors of sucrase and QuickJS for a missing comma or closing bracket. */
const EXPECTED_SEPARATOR = /expect(ed|ing) ["'][,)\]}]["']/;
const ENDS_WITH_OPERATOR = /[([=+\-*/.&|?:]$/;
const COMMENT_LINE = /^\s*(\/\/|\/\*|\*)/;

const withoutComment = (line: string): string => line.replace(/\s\/\/.*/, "").trimEnd();

/**
 * Without semicolons, a parser detects a missing bracket or operand only at the first token of the next statement. This
 * function moves such a syntax error to the end of the incomplete line, and returns any other fault unchanged.
 */
export function blameIncompleteLine(fault: Fault, source: string): Fault {
  const { line, column = 1, message } = fault;
  const lines = source.split("\n", line);
  const errorLine = lines.pop() ?? "";
  if (errorLine.slice(0, column - 1).trim() !== "") return fault;
  const index = lines.findLastIndex((text) => text.trim() !== "" && !COMMENT_LINE.test(text));
  if (index < 0) return fault;
  const code = withoutComment(lines[index]);
  const position = { line: index + 1, column: code.length + 1 };
  if (EXPECTED_SEPARATOR.test(message))
    return { ...fault, ...position, message: `A comma or a closing bracket is missing before line ${line}` };
  if (/^unexpected token/i.test(message) && ENDS_WITH_OPERATOR.test(code) && /^\s*([a-z}]|$)/.test(errorLine))
    return { ...fault, ...position, message: `This expression is unfinished, and line ${line} does not continue it` };
  return fault;
}
