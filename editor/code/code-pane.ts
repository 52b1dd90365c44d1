import { effect, untracked } from "@preact/signals";
import { isE2Name, isModelName, isModuleName, isScriptName, languageOf } from "../../runtime/text/index";
import { folderOf } from "../project/paths";
import type { LineMarker } from "../status/line-marker";
import { theme } from "../storage/preferences";
import type { Workbench } from "../workbench/workbench";
import { setSceneSchema } from "./app-monaco";
import { BreakpointGutter } from "./breakpoint-gutter";
import { createCodeEditor, showModel } from "./code-editor";
import { registerE2Support } from "./e2-support";
import { LANGUAGE_IDS, markFaults, updateModel } from "./models";
import { recheckModules } from "./module-sync";
import { monaco, pathOf, setTheme, uriOf } from "./monaco";

// The diff view loads with the code pane, since the server may have stopped by the time it is needed.
export { showDiff } from "./diff-view";

function languageFor(path: string): string {
  if (isScriptName(path)) return LANGUAGE_IDS[languageOf(path)];
  return isModelName(path) ? "plaintext" : "json";
}

/** The code editor. Each file keeps its own text, undo history and scroll position. */
export class CodePane {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #models = new Map<string, monaco.editor.ITextModel>();
  readonly #viewStates = new Map<string, monaco.editor.ICodeEditorViewState | null>();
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
    registerE2Support(workbench.e2, () => workbench.documents.shown.value?.path, {
      load: (path) => void this.#model(path),
      isEditable: () => true,
    });
    effect(() => setTheme(theme.value));
    this.#editor = createCodeEditor(container);
    const { documents, debugging } = workbench;
    effect(() => this.#syncModels());
    effect(() => {
      const shown = documents.shown.value;
      untracked(() => this.#show(shown?.path, shown?.line));
    });
    effect(() => {
      void documents.shown.value;
      const lineMarkers = documents.markers.value;
      untracked(() => this.#setMarkers(lineMarkers));
    });
    new BreakpointGutter(this.#editor, debugging, () => documents.shown.value?.path);
    monaco.editor.registerEditorOpener({
      openCodeEditor(_, uri, place) {
        documents.show(pathOf(uri), place && "startLineNumber" in place ? place.startLineNumber : undefined);
        return true;
      },
    });
  }

  get editor(): monaco.editor.IStandaloneCodeEditor {
    return this.#editor;
  }

  /** Keeps a model for each open file, and for each module beside them, so that imports resolve. */
  #syncModels(): void {
    const { workspace, documents, folder } = this.workbench;
    const folders = [folder, ...documents.tabs.value.map(folderOf)];
    const scripts = workspace.paths.value.filter(
      (path) => isModuleName(path) && !path.endsWith(".d.ts") && folders.some((each) => path.startsWith(each)),
    );
    // An E2 file without a tab has a model if a list of references shows it, or a rename edits it.
    const wanted = new Set([...documents.tabs.value, ...scripts, ...[...this.#models.keys()].filter(isE2Name)]);
    const changed: string[] = [];
    for (const [path, model] of this.#models) {
      if (wanted.has(path) && workspace.text(path) !== undefined) continue;
      model.dispose();
      for (const map of [this.#models, this.#viewStates, this.#texts]) map.delete(path);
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
      showModel(this.#editor, model, this.#viewStates.get(path ?? ""));
    }
    if (!line) return;
    this.#editor.revealLineInCenterIfOutsideViewport(line);
    if (!this.#editor.hasTextFocus()) this.#editor.setPosition({ lineNumber: line, column: 1 });
  }

  /** Replaces the markers on the lines of faults. */
  #setMarkers(lineMarkers: readonly LineMarker[]): void {
    for (const [path, model] of this.#models)
      markFaults(
        model,
        lineMarkers.filter((mark) => mark.path === path),
      );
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
