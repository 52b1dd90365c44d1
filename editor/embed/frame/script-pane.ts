import { signal } from "@preact/signals";
import { scriptTypes } from "../../../runtime/standalone/index";
import { isE2Name, isModuleName, isScriptName, joinPath, languageOf } from "../../../runtime/text/index";
import { createCodeEditor, showModel } from "../../code/code-editor";
import { registerE2Support } from "../../code/e2-support";
import { LANGUAGE_IDS, markFaults, updateModel } from "../../code/models";
import { monaco, setLibraries, uriOf } from "../../code/monaco";
import { E2Assistant, type E2Project } from "../../e2-assist/assistant";
import { changeDetector } from "../../scheduling/change-detector";
import type { EditorState, Page } from "./protocol";
import { markedLine } from "./status";

/** This many scripts keep their undo history and their scroll position. The type checker works on all of them. */
const MAX_OPEN_SCRIPTS = 16;

interface OpenScript {
  /** Each script has a folder of its own, since two chips may have different versions of one file. */
  readonly folder: string;
  readonly path: string;
  readonly model: monaco.editor.ITextModel;
  viewState?: monaco.editor.ICodeEditorViewState | null;
}

/** Monaco, showing one chip's script. */
export class ScriptPane {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  /** The script that was shown last comes last. */
  readonly #scripts = new Map<string, OpenScript>();
  readonly #e2 = signal<E2Project & { readonly path?: string }>({ files: new Map() });
  readonly #hasNew = {
    text: changeDetector(),
    libraries: changeDetector(),
    marker: changeDetector(),
    readOnly: changeDetector(),
  };
  #shown: OpenScript | undefined;
  #e2Support: Promise<void> | undefined;
  #folders = 0;
  #isSyncing = false;

  constructor(
    container: HTMLElement,
    private readonly page: Page,
  ) {
    self.MonacoEnvironment = {
      async getWorker(_id, label) {
        const name = label === "typescript" || label === "javascript" ? "typescript" : "editor";
        return new Worker(await page.workerUrl(name), { type: "module" });
      },
    };
    this.#editor = createCodeEditor(container);
    // The pane shows one script, so a definition in an included file opens in a peek view.
    monaco.editor.registerEditorOpener({
      openCodeEditor: (editor, uri) => {
        const isIncluded = isE2Name(uri.path) && uri.path !== editor.getModel()?.uri.path;
        if (isIncluded) editor.trigger("opener", "editor.action.peekDefinition", undefined);
        return isIncluded;
      },
    });
    this.#editor.onDidChangeModelContent(() => {
      if (!this.#isSyncing) page.edit(this.#editor.getValue());
    });
  }

  show(state: EditorState): void {
    const readOnly = state.readOnly || state.text === undefined;
    if (this.#hasNew.readOnly([readOnly])) this.#editor.updateOptions({ readOnly });
    // Until the script has arrived its language is unknown, and a model would start a worker for the wrong one.
    const script = state.text === undefined ? undefined : this.#open(state);
    if (script !== this.#shown) {
      if (this.#shown) this.#shown.viewState = this.#editor.saveViewState();
      this.#shown = script;
      showModel(this.#editor, script?.model ?? null, script?.viewState);
    }
    if (!script) return;

    const hasNewText = this.#hasNew.text([script, state.text, script.model.getVersionId()]);
    if (hasNewText) {
      this.#isSyncing = true;
      updateModel(script.model, state.text as string);
      this.#isSyncing = false;
    }
    const { api, functions, files } = state;
    const hasNewLibraries = this.#hasNew.libraries([script, api, functions, ...Object.entries(files).flat()]);
    if (state.language !== "e2") {
      if (hasNewLibraries) this.#setLibraries(script, state);
    } else if (hasNewLibraries || hasNewText) this.#setE2Project(script, state);

    const marker = markedLine(state);
    if (!this.#hasNew.marker([script, marker?.line, marker?.message])) return;
    markFaults(script.model, marker ? [marker] : []);
    if (marker) this.#editor.revealLineInCenterIfOutsideViewport(marker.line);
  }

  focus(): void {
    this.#editor.focus();
  }

  goToLine(lineNumber: number): void {
    this.#editor.revealLineInCenterIfOutsideViewport(lineNumber);
    this.#editor.setPosition({ lineNumber, column: 1 });
    this.#editor.focus();
  }

  #open({ chip, file, language, text = "" }: EditorState): OpenScript {
    const key = JSON.stringify([chip, file, language]);
    let script = this.#scripts.get(key);
    if (!script) {
      const folder = `${this.#folders++}/`;
      // The language services tell a file's language by its extension.
      const path = folder + (isScriptName(file) && languageOf(file) === language ? file : `${file}.${language}`);
      script = { folder, path, model: monaco.editor.createModel(text, LANGUAGE_IDS[language], uriOf(path)) };
      script.model.setEOL(monaco.editor.EndOfLineSequence.LF);
    }
    this.#scripts.delete(key);
    this.#scripts.set(key, script);
    if (this.#scripts.size > MAX_OPEN_SCRIPTS) {
      const [[oldest, { model }]] = this.#scripts;
      this.#scripts.delete(oldest);
      model.dispose();
    }
    return script;
  }

  #filesBeside({ folder, path }: OpenScript, { files }: EditorState): [path: string, text: string][] {
    return Object.entries(files)
      .map(([name, text]): [string, string] => [folder + (joinPath(name) ?? ""), text])
      .filter(([each]) => each !== path);
  }

  #setLibraries(script: OpenScript, state: EditorState): void {
    // Monaco makes a model of a library to show a definition, and that model would hide the library's new text.
    const own = new Set(Array.from(this.#scripts.values(), ({ model }) => model));
    for (const model of monaco.editor.getModels()) if (!own.has(model) && model.uri.scheme === "file") model.dispose();
    const modules = this.#filesBeside(script, state).filter(([path]) => isModuleName(path));
    setLibraries(scriptTypes(state.api, state.functions), modules);
  }

  #setE2Project(script: OpenScript, state: EditorState): void {
    const included = this.#filesBeside(script, state).filter(([path]) => isE2Name(path));
    const files = new Map([...included, [script.path, state.text as string]]);
    this.#e2.value = { files, api: state.api, path: script.path };
    this.#e2Support ??= this.page.workerUrl("e2").then((url) => {
      const start = (): Worker => new Worker(url, { type: "module" });
      registerE2Support(new E2Assistant(start, () => this.#e2.value), () => this.#e2.value.path, {
        load: (path) => this.#loadIncluded(path),
        isEditable: (path) => path === this.#e2.value.path,
      });
    });
  }

  #loadIncluded(path: string): void {
    const { files, path: shown } = this.#e2.value;
    if (path === shown) return;
    const model = monaco.editor.getModel(uriOf(path)) ?? monaco.editor.createModel("", LANGUAGE_IDS.e2, uriOf(path));
    updateModel(model, files.get(path) ?? "");
  }
}
