import { lineMap } from "../project/line-map";
import type { Place } from "../workbench/breakpoints";
import type { Workbench } from "../workbench/workbench";

/** Shows a line of `text`: in the editor's file if that still has the line, and otherwise in a read-only copy. */
export function showLine({ workspace, documents, debugging }: Workbench, { path, line }: Place, text: string): void {
  const edited = workspace.text(path);
  const mapped = edited === undefined ? undefined : lineMap(text, edited)(line);
  debugging.runningSource.value = mapped?.fate === "same" ? undefined : { path, line, text };
  if (mapped?.fate === "same") documents.show(path, mapped.line);
}
