import { diffIndices } from "node-diff3";
import { commonEnds } from "./common-ends";

/** Above this many lines between the first and the last difference, they count as one change, since a diff is slow. */
const MAX_DIFFED_LINES = 2000;

export interface MappedLine {
  readonly line: number;
  /** A line that was `removed` maps to the line that follows the removal. */
  readonly fate: "same" | "changed" | "removed";
}

export type LineMap = (line: number) => MappedLine;

export const linesOf = (text: string): string[] => text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);

/** Maps the lines of one version of a text to those of another. Lines count from 1, and indentation is ignored. */
export function lineMap(from: string, to: string): LineMap {
  if (from === to) return (line) => ({ line, fate: "same" });
  const [a, b] = [from, to].map((text) => linesOf(text).map((line) => line.trim()));
  const [head, tail] = commonEnds(a, b);
  // The diff uses lines as an object's keys, so a prefix keeps them apart from names such as `constructor`.
  const [oldLines, newLines] = [a, b].map((lines) => lines.slice(head, lines.length - tail).map((line) => ` ${line}`));
  const hunks =
    Math.min(oldLines.length, newLines.length) > MAX_DIFFED_LINES
      ? [{ buffer1: [0, oldLines.length], buffer2: [0, newLines.length] }]
      : diffIndices(oldLines, newLines);
  return (line) => {
    const index = line - 1 - head;
    const hunk = hunks.findLast(({ buffer1: [start] }) => start <= index);
    if (!hunk) return { line, fate: "same" };
    const [[oldStart, oldCount], [newStart, newCount]] = [hunk.buffer1, hunk.buffer2];
    const offset = index - oldStart;
    const lineAt = (newOffset: number): number => Math.min(head + newStart + newOffset + 1, b.length);
    if (offset >= oldCount) return { line: lineAt(offset - oldCount + newCount), fate: "same" };
    return offset < newCount ? { line: lineAt(offset), fate: "changed" } : { line: lineAt(newCount), fate: "removed" };
  };
}
