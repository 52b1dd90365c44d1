/** Converts between the positions of Monaco and those of E2's language service. Both count from 1. */
import type { E2 } from "../../runtime/languages/e2/index";
import type { monaco } from "./monaco";

export const positionOf = ({ lineNumber, column }: monaco.Position): E2.Position => ({ line: lineNumber, column });

export const rangeOf = ({ start, end }: E2.Range): monaco.IRange => ({
  startLineNumber: start.line,
  startColumn: start.column,
  endLineNumber: end.line,
  endColumn: end.column,
});
