import { monaco } from "./monaco";

/** Creates an editor that has no model yet, and that follows its container's size. */
export function createCodeEditor(container: HTMLElement): monaco.editor.IStandaloneCodeEditor {
  return monaco.editor.create(container, {
    model: null,
    automaticLayout: true,
    minimap: { enabled: false },
    fontSize: 12,
    lineNumbersMinChars: 3,
    folding: false,
    wrappingIndent: "indent",
    tabSize: 2,
    wordWrap: "on",
    padding: { top: 10 },
    scrollBeyondLastLine: false,
    fixedOverflowWidgets: true,
    "semanticHighlighting.enabled": true,
    // An E2 line often ends in a name, where Enter must start a new line and not accept a suggestion.
    acceptSuggestionOnEnter: "smart",
  });
}

/** Switches the editor to a model, at the cursor and the scroll position of `viewState` if there is one. */
export function showModel(
  editor: monaco.editor.IStandaloneCodeEditor,
  model: monaco.editor.ITextModel | null,
  viewState: monaco.editor.ICodeEditorViewState | null | undefined,
): void {
  editor.setModel(model);
  // Where E2 has no completion, the user is typing a new name, and word suggestions would get in the way.
  editor.updateOptions({ wordBasedSuggestions: model?.getLanguageId() === "e2" ? "off" : "matchingDocuments" });
  // Restoring a view state highlights its lines at once. Otherwise highlighting waits for idle time, and the 3D
  // view may leave none.
  editor.restoreViewState(viewState ?? editor.saveViewState());
}
