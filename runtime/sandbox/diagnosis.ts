import type { Fault, FaultKind, SourceLocation } from "./fault";

/** A thrown value, as the script API describes it. The script can forge any field, so use it only for display. */
export interface ThrownDescription {
  readonly name: string;
  readonly message: string;
  readonly stack: string;
}

export type StackFrame = SourceLocation & { readonly name: string; readonly column: number };

const MAX_FRAMES = 20;
const MAX_MESSAGE = 1000;

/** QuickJS's messages for a size that it rejects before allocating. "loo long" is QuickJS's own spelling. */
const TOO_LARGE = /too (long|large)|loo long|out of memory|invalid (string|array buffer) length/;

export function readDescription(json: string | undefined): ThrownDescription {
  const [name, message, stack]: unknown[] = JSON.parse(json ?? "[]");
  const text = (value: unknown): string => (typeof value === "string" ? value : "");
  return { name: text(name).slice(0, 100), message: text(message).slice(0, MAX_MESSAGE), stack: text(stack) };
}

/**
 * Parses the stack frames of a QuickJS stack trace that are in the script's files. A line is `at name
 * (file:line:column)`, or `at file:line:column` for a syntax error. Names and files may contain spaces and brackets.
 */
export function parseStack(stack: string, files: Iterable<string>): StackFrame[] {
  const longestFirst = [...files].sort((a, b) => b.length - a.length);
  const frames: StackFrame[] = [];
  for (const text of stack.split("\n", 10 * MAX_FRAMES)) {
    const position = /:(\d{1,9}):(\d{1,9})\)?$/.exec(text.slice(-24));
    if (!position) continue;
    const head = text.slice("    at ".length, -position[0].length);
    const file = longestFirst.find((name) => head === name || head.endsWith(` (${name}`));
    if (file === undefined) continue;
    const name = head.slice(0, Math.min(100, Math.max(0, head.length - file.length - 2)));
    if (frames.push({ name, file, line: Number(position[1]), column: Number(position[2]) }) === MAX_FRAMES) break;
  }
  return frames;
}

export function faultKindOf({ name, message }: ThrownDescription, compiling: boolean): FaultKind {
  if ((name === "InternalError" || name === "RangeError") && TOO_LARGE.test(message)) return "memory";
  if (name === "InternalError" && message === "stack overflow") return "stack";
  return compiling ? "syntax" : "error";
}

export function faultAt(
  kind: FaultKind,
  message: string,
  frames: readonly StackFrame[],
  fallback: SourceLocation,
): Fault {
  const { file, line } = frames[0] ?? fallback;
  if (kind === "syntax") return { kind, message, file, line, column: frames[0]?.column ?? 1, stack: [] };
  return { kind, message, file, line, stack: frames.map(({ name, file, line }) => ({ name, file, line })) };
}
