import { monaco } from "./monaco";

/** Shows two versions of a file side by side, read-only. Returns the function that removes them. */
export function showDiff(container: HTMLElement, left: string, right: string): () => void {
  // Plain text, since a TypeScript or JSON model would be checked as a file of the project.
  const [original, modified] = [left, right].map((text) => monaco.editor.createModel(text, "plaintext"));
  const editor = monaco.editor.createDiffEditor(container, {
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
  const comparison = editor.createViewModel({ original, modified });
  editor.setModel(comparison);
  return () => {
    editor.setModel(null);
    for (const each of [comparison, editor, original, modified]) each.dispose();
  };
}
