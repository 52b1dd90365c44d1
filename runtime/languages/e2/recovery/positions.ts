import type { Token } from "../syntax/lexer";
import type { Location } from "../syntax/location";

export type Position = Pick<Location, "line" | "column">;

/** Negative if `p` comes first. The files are not compared. */
export const comparePositions = (p: Position, q: Position): number => p.line - q.line || p.column - q.column;

/** The number of leading items that pass a test. Every item that passes must come before every item that fails. */
export function partitionPoint<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The location just after a token. */
export function endOf({ raw, at }: Token): Location {
  const lastBreak = raw.lastIndexOf("\n");
  return lastBreak < 0
    ? { ...at, column: at.column + raw.length }
    : { ...at, line: at.line + raw.split("\n").length - 1, column: raw.length - lastBreak };
}
