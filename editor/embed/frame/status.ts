/** Derives the status line and the marked line from the editor's state. */
import type { Fault } from "../../../runtime/standalone/index";
import type { EditorState } from "./protocol";

export const isEdited = ({ text, running }: EditorState): boolean => text !== undefined && text !== running;

export const placeOf = ({ file, line }: Pick<Fault, "file" | "line">, state: EditorState): string =>
  file === state.file ? `line ${line}` : `line ${line} of ${file}`;

export function statusOf(state: EditorState): { text: string; isError: boolean } {
  const { problem, refusal, view, isConnected } = state;
  if (problem) return { text: problem, isError: true };
  if (refusal && refusal.text === state.text) {
    const place = refusal.fault ? `${placeOf(refusal.fault, state).replace("line", "Line")}: ` : "";
    return { text: `Not reloaded. ${place}${refusal.message}`, isError: true };
  }
  if (!isConnected) return { text: "Waiting for the game…", isError: false };
  if (isEdited(state) && !state.readOnly) return { text: "Edited. Ctrl+S runs it.", isError: false };
  if (view?.fault) return { text: `Halted at ${placeOf(view.fault, state)}: ${view.fault.message}`, isError: true };
  return { text: view?.paused ? "Paused" : "Running", isError: false };
}

/**
 * A fault is marked only in the text that caused it, since an edit may move or repair the line. For a fault in an imported
 * file, the marked line is the script's call into that file.
 */
export function markedLine(state: EditorState): { line: number; message: string } | undefined {
  const { refusal, view, text } = state;
  const fault = (refusal?.text === text && refusal?.fault) || (view?.source === text && view?.fault);
  const place = fault && [fault, ...fault.stack].find(({ file }) => file === state.file);
  return fault && place ? { line: place.line, message: fault.message } : undefined;
}
