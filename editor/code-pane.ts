import { isSceneName, languageOf } from "../runtime/tooling";
import { monaco } from "./monaco";
import type { Workspace } from "./workspace";

export interface Mark {
  readonly path: string;
  readonly line: number;
  readonly message: string;
}

const MARKER_OWNER = "tickchip";

/** The code editor. Each file keeps its own text, undo history and scroll position. */
export class CodePane {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #models = new Map<string, monaco.editor.ITextModel>();
  readonly #views = new Map<string, monaco.editor.ICodeEditorViewState | null>();
  readonly #highlights = new Map<monaco.editor.ITextModel, string[]>();
  #current: string | undefined;

  constructor(
    container: HTMLElement,
    private readonly workspace: Workspace,
    private readonly onEdit: () => void,
  ) {
    this.#editor = monaco.editor.create(container, {
      model: null,
      theme: "tickchip",
      automaticLayout: true,
      minimap: { enabled: false },
      fontSize: 13,
      tabSize: 2,
      wordWrap: "on",
      padding: { top: 10 },
      scrollBeyondLastLine: false,
      fixedOverflowWidgets: true,
    });
  }

  /** Makes files known to the type checker, so that imports of them resolve. */
  load(paths: Iterable<string>): void {
    for (const path of paths) this.#model(path);
  }

  show(path: string, line?: number): void {
    if (this.#current !== path) {
      if (this.#current) this.#views.set(this.#current, this.#editor.saveViewState());
      this.#current = path;
      this.#editor.setModel(this.#model(path));
      // Restoring a view also colours its lines at once. Otherwise that waits for idle time, which the 3D view may not leave.
      this.#editor.restoreViewState(this.#views.get(path) ?? this.#editor.saveViewState());
    }
    if (line) this.#editor.revealLineInCenterIfOutsideViewport(line);
  }

  focus(): void {
    this.#editor.focus();
  }

  /** Marks the lines of faults, in place of any marked before. */
  mark(marks: readonly Mark[]): void {
    this.load(marks.map(({ path }) => path));
    for (const [path, model] of this.#models) {
      const markers = marks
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
    const language = isSceneName(path) ? "json" : languageOf(path) === "js" ? "javascript" : "typescript";
    const model = monaco.editor.createModel(
      this.workspace.text(path) ?? "",
      language,
      monaco.Uri.file(`/project/${path}`),
    );
    model.onDidChangeContent(() => {
      this.workspace.edit(path, model.getValue());
      this.onEdit();
    });
    this.#models.set(path, model);
    return model;
  }
}
