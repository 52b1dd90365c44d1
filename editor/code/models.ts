/** Operations on Monaco's text models. */

import { commonEnds } from "../project/common-ends";
import type { LineMarker } from "../status/line-marker";
import { monaco } from "./monaco";

/** Monaco's id for each of the chips' languages. */
export const LANGUAGE_IDS = { ts: "typescript", js: "javascript", e2: "e2" };

/** Replaces only the range that differs, so that the cursor stays in place and the change can be undone. */
export function updateModel(model: monaco.editor.ITextModel, text: string): void {
  const { LF, CRLF } = monaco.editor.EndOfLineSequence;
  if (text.includes("\n") && !text.includes("\r")) model.pushEOL(LF);
  else if (text.includes("\r\n") && !/(?<!\r)\n/.test(text)) model.pushEOL(CRLF);
  const [old, wanted] = [model.getValue(), text.replace(/\r\n|\r|\n/g, model.getEOL())];
  if (old === wanted) return;
  const [head, tail] = commonEnds(old, wanted);
  const range = monaco.Range.fromPositions(model.getPositionAt(head), model.getPositionAt(old.length - tail));
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: wanted.slice(head, wanted.length - tail) }], () => null);
}

const highlights = new WeakMap<monaco.editor.ITextModel, string[]>();

/** Underlines and highlights these lines, in place of the lines that were marked before. */
export function markFaults(model: monaco.editor.ITextModel, faults: readonly Omit<LineMarker, "path">[]): void {
  const markers = faults.map(({ line, message }) => {
    const row = Math.max(1, Math.min(line, model.getLineCount()));
    return {
      severity: monaco.MarkerSeverity.Error,
      message,
      startLineNumber: row,
      endLineNumber: row,
      startColumn: model.getLineFirstNonWhitespaceColumn(row),
      endColumn: model.getLineMaxColumn(row),
    };
  });
  monaco.editor.setModelMarkers(model, "tickchip", markers);
  const lines = markers.map((range) => ({ range, options: { isWholeLine: true, className: "fault-line" } }));
  highlights.set(model, model.deltaDecorations(highlights.get(model) ?? [], lines));
}
