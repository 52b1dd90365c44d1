import { monaco } from "./monaco";

/**
 * There is one diff editor, and it is never disposed. Monaco makes every editor's tooltips through the editor that was
 * created last, so disposing this one would break the code pane's widgets.
 */
let diffEditor: monaco.editor.IStandaloneDiffEditor | undefined;

function createDiffEditor(container: HTMLElement): monaco.editor.IStandaloneDiffEditor {
  const element = container.appendChild(document.createElement("div"));
  element.style.height = "100%";
  return monaco.editor.createDiffEditor(element, {
    readOnly: true,
    automaticLayout: true,
    useInlineViewWhenSpaceIsLimited: false,
    ignoreTrimWhitespace: false,
    renderOverviewRuler: false,
    renderGutterMenu: false,
    enableSplitViewResizing: false,
    scrollBeyondLastLine: false,
    hideUnchangedRegions: { enabled: true },
    diffWordWrap: "on",
    lineNumbersMinChars: 3,
    fontSize: 12,
  });
}

/** Shows two versions of a file side by side, read-only. Returns the function that removes them. */
export function showDiff(container: HTMLElement, left: string, right: string): () => void {
  diffEditor ??= createDiffEditor(container);
  const editor = diffEditor;
  container.append(editor.getContainerDomNode());
  // Plain text, since a TypeScript or JSON model would be checked as a file of the project.
  const [original, modified] = [left, right].map((text) => monaco.editor.createModel(text, "plaintext"));
  const comparison = editor.createViewModel({ original, modified });
  editor.setModel(comparison);
  return () => {
    if (editor.getModel()?.original === original) editor.setModel(null);
    for (const each of [comparison, original, modified]) each.dispose();
  };
}
