import { effect, untracked } from "@preact/signals";
import { isE2Name, isModelName, isModuleName, isScriptName, languageOf } from "../../runtime/text/index";
import { folderOf } from "../project/paths";
import type { LineMarker } from "../status/line-marker";
import { theme } from "../storage/preferences";
import type { Workbench } from "../workbench/workbench";
import { registerE2Support } from "./e2-support";
import { recheckModules } from "./module-sync";
import { monaco, pathOf, setSceneSchema, uriOf } from "./monaco";

// The diff view loads with the code pane, since the server may have stopped by the time it is needed.
export { showDiff } from "./diff-view";

const MARKER_OWNER = "tickchip";

const LANGUAGES = { ts: "typescript", js: "javascript", e2: "e2" };

function languageFor(path: string): string {
  if (isScriptName(path)) return LANGUAGES[languageOf(path)];
  return isModelName(path) ? "plaintext" : "json";
}

/** Replaces only the range that differs, so that the cursor stays in place and the change can be undone. */
function updateModel(model: monaco.editor.ITextModel, text: string): void {
  const { LF, CRLF } = monaco.editor.EndOfLineSequence;
  if (text.includes("\n") && !text.includes("\r")) model.pushEOL(LF);
  else if (text.includes("\r\n") && !/(?<!\r)\n/.test(text)) model.pushEOL(CRLF);
  const [old, wanted] = [model.getValue(), text.replace(/\r\n|\r|\n/g, model.getEOL())];
  if (old === wanted) return;
  let [head, tail] = [0, 0];
  while (head < Math.min(old.length, wanted.length) && old[head] === wanted[head]) head++;
  while (tail < Math.min(old.length, wanted.length) - head && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  const range = monaco.Range.fromPositions(model.getPositionAt(head), model.getPositionAt(old.length - tail));
  model.pushStackElement();
  model.pushEditOperations(null, [{ range, text: wanted.slice(head, wanted.length - tail) }], () => null);
}

/** The code editor. Each file keeps its own text, undo history and scroll position. */
export class CodePane {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #models = new Map<string, monaco.editor.ITextModel>();
  readonly #viewStates = new Map<string, monaco.editor.ICodeEditorViewState | null>();
  readonly #highlights = new Map<monaco.editor.ITextModel, string[]>();
  /** The text of each model when it was last synchronised with the workspace. */
  readonly #texts = new Map<string, string>();
  #current: string | undefined;
  #isSyncing = false;
  /** Whether the user has typed in a module since all modules were last checked. */
  #isCheckStale = false;

  constructor(
    container: HTMLElement,
    private readonly workbench: Workbench,
    schema: object,
  ) {
    setSceneSchema(schema);
    registerE2Support(workbench);
    effect(() => monaco.editor.setTheme(`tickchip-${theme.value}`));
    this.#editor = monaco.editor.create(container, {
      model: null,
      theme: `tickchip-${theme.value}`,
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
      // An E2 line often ends in a name, where Enter must start a new line and not accept a suggestion.
      acceptSuggestionOnEnter: "smart",
    });
    const { documents } = workbench;
    effect(() => this.#syncModels());
    effect(() => {
      const shown = documents.shown.value;
      untracked(() => this.#show(shown?.path, shown?.line));
    });
    effect(() => {
      const [lineMarkers] = [documents.markers.value, documents.shown.value];
      untracked(() => this.#setMarkers(lineMarkers));
    });
    monaco.editor.registerEditorOpener({
      openCodeEditor(_, uri, place) {
        documents.show(pathOf(uri), place && "startLineNumber" in place ? place.startLineNumber : undefined);
        return true;
      },
    });
  }

  /** Keeps a model for each open file, and for each module beside them, so that imports resolve. */
  #syncModels(): void {
    const { workspace, documents, folder } = this.workbench;
    const folders = [folder, ...documents.tabs.value.map(folderOf)];
    const scripts = workspace.paths.value.filter(
      (path) => isModuleName(path) && !path.endsWith(".d.ts") && folders.some((each) => path.startsWith(each)),
    );
    const wanted = new Set([...documents.tabs.value, ...scripts]);
    const changed: string[] = [];
    for (const [path, model] of this.#models) {
      if (wanted.has(path) && workspace.text(path) !== undefined) continue;
      model.dispose();
      for (const map of [this.#models, this.#viewStates, this.#texts]) map.delete(path);
      this.#highlights.delete(model);
      changed.push(path);
    }
    this.#isSyncing = true;
    for (const path of wanted) {
      const text = workspace.text(path);
      if (text === undefined || text === this.#texts.get(path)) continue;
      updateModel(this.#model(path), text);
      this.#texts.set(path, text);
      changed.push(path);
    }
    this.#isSyncing = false;
    if (changed.some(isModuleName)) this.#recheck();
  }

  #recheck(): void {
    this.#isCheckStale = false;
    recheckModules();
  }

  #show(path: string | undefined, line?: number): void {
    const model = path === undefined ? null : this.#model(path);
    if (this.#editor.getModel() !== model) {
      if (this.#current && this.#editor.getModel()) this.#viewStates.set(this.#current, this.#editor.saveViewState());
      this.#current = path;
      if (this.#isCheckStale) this.#recheck();
      this.#editor.setModel(model);
      // Where E2 has no completion, the user is typing a new name, and word suggestions would get in the way.
      this.#editor.updateOptions({ wordBasedSuggestions: isE2Name(path ?? "") ? "off" : "matchingDocuments" });
      // Restoring a view state highlights its lines at once. Otherwise highlighting waits for idle time, and the 3D
      // view may leave none.
      this.#editor.restoreViewState(this.#viewStates.get(path ?? "") ?? this.#editor.saveViewState());
    }
    if (!line) return;
    this.#editor.revealLineInCenterIfOutsideViewport(line);
    if (!this.#editor.hasTextFocus()) this.#editor.setPosition({ lineNumber: line, column: 1 });
  }

  /** Replaces the markers on the lines of faults. */
  #setMarkers(lineMarkers: readonly LineMarker[]): void {
    for (const [path, model] of this.#models) {
      const markers = lineMarkers
        .filter((mark) => mark.path === path)
        .map(({ line, message }) => {
          const row = Math.min(line, model.getLineCount());
          const columns = {
            startColumn: model.getLineFirstNonWhitespaceColumn(row),
            endColumn: model.getLineMaxColumn(row),
          };
          return {
            severity: monaco.MarkerSeverity.Error,
            message,
            startLineNumber: row,
            endLineNumber: row,
            ...columns,
          };
        });
      monaco.editor.setModelMarkers(model, MARKER_OWNER, markers);
      const highlights = markers.map((range) => ({ range, options: { isWholeLine: true, className: "fault-line" } }));
      this.#highlights.set(model, model.deltaDecorations(this.#highlights.get(model) ?? [], highlights));
    }
  }

  #model(path: string): monaco.editor.ITextModel {
    const known = this.#models.get(path);
    if (known) return known;
    const { workspace } = this.workbench;
    const model = monaco.editor.createModel(workspace.text(path) ?? "", languageFor(path), uriOf(path));
    model.onDidChangeContent(() => {
      if (this.#isSyncing) return;
      this.#isCheckStale ||= isModuleName(path);
      this.#texts.set(path, model.getValue());
      workspace.edit(path, model.getValue());
    });
    this.#models.set(path, model);
    return model;
  }
}
