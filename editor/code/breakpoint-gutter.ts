import { effect, signal } from "@preact/signals";
import { isInlineScript, isScriptName } from "../../runtime/text/index";
import { lineMap } from "../project/line-map";
import type { Place, SourceBreakpoint } from "../workbench/breakpoints";
import type { Debugging } from "../workbench/debugging";
import { monaco } from "./monaco";

/** The gutter's hovers are Markdown, in which a user's text must stay text. */
const plain = (text: string): monaco.IMarkdownString => ({ value: text.replace(/[!-/:-@[-`{-~]/g, "\\$&") });

const glyph = (line: number, kinds: string, notes: readonly string[]): monaco.editor.IModelDeltaDecoration => ({
  range: new monaco.Range(line, 1, line, 1),
  options: { glyphMarginClassName: `breakpoint ${kinds}`, glyphMarginHoverMessage: notes.map(plain) },
});

function glyphFor(
  { condition, hitCondition, logMessage, isDisabled }: SourceBreakpoint,
  line: number,
  problem: string | undefined,
): monaco.editor.IModelDeltaDecoration {
  const kinds = [
    logMessage ? "logging" : (condition || hitCondition) && "conditional",
    isDisabled ? "disabled" : problem && "unverified",
  ];
  const notes = [
    problem,
    condition && `Condition: ${condition}`,
    hitCondition && `Hit count: ${hitCondition}`,
    logMessage && `Log message: ${logMessage}`,
    "Click to remove this breakpoint, or right-click to edit it.",
  ];
  return glyph(line, kinds.filter(Boolean).join(" "), notes.filter(Boolean) as string[]);
}

/** Shows and edits breakpoints in an editor's gutter. The editor may show another version of the file's text. */
export class BreakpointGutter {
  /** `shownPath` reads the path of the editor's file from a signal. */
  constructor(
    private readonly editor: monaco.editor.IStandaloneCodeEditor,
    private readonly debugging: Debugging,
    private readonly shownPath: () => string | undefined,
  ) {
    editor.updateOptions({ glyphMargin: true });
    const glyphs = editor.createDecorationsCollection();
    const [model, hovered] = [signal(editor.getModel()), signal<number | undefined>(undefined)];
    const lineAt = ({ target }: monaco.editor.IEditorMouseEvent): number | undefined =>
      target.type === monaco.editor.MouseTargetType.GUTTER_GLYPH_MARGIN && !target.detail.isAfterLines
        ? target.position.lineNumber
        : undefined;
    const trackCursor = (): void => {
      debugging.cursor = this.#placeOf(editor.getPosition()?.lineNumber);
    };
    editor.onDidChangeModel(() => {
      model.value = editor.getModel();
      trackCursor();
    });
    editor.onDidChangeCursorPosition(trackCursor);
    editor.onDidFocusEditorText(trackCursor);
    editor.onMouseMove((event) => {
      hovered.value = lineAt(event);
    });
    editor.onMouseLeave(() => {
      hovered.value = undefined;
    });
    editor.onMouseDown((event) => event.event.leftButton && debugging.toggleBreakpoint(this.#placeOf(lineAt(event))));
    editor.onContextMenu((event) => debugging.editBreakpoint(this.#placeOf(lineAt(event))));
    editor.onDidDispose(effect(() => void glyphs.set(model.value ? this.#glyphs(model.value, hovered.value) : [])));
  }

  get #path(): string | undefined {
    const path = this.shownPath();
    return path !== undefined && (isScriptName(path) || isInlineScript(path)) ? path : undefined;
  }

  /** Undefined if the file cannot have breakpoints, or no longer has this line. */
  #placeOf(shownLine: number | undefined): Place | undefined {
    const path = this.#path;
    if (path === undefined || shownLine === undefined) return undefined;
    if (!this.#isReadOnly) return { path, line: shownLine };
    const { line, fate } = lineMap(this.editor.getValue(), this.debugging.read(path) ?? "")(shownLine);
    return fate === "removed" ? undefined : { path, line };
  }

  /** An editor that can be typed in always has the text that the breakpoints refer to. */
  get #isReadOnly(): boolean {
    return this.editor.getOption(monaco.editor.EditorOption.readOnly);
  }

  #glyphs(model: monaco.editor.ITextModel, hovered: number | undefined): monaco.editor.IModelDeltaDecoration[] {
    const [{ debugging }, path] = [this, this.#path];
    if (path === undefined) return [];
    const text = debugging.read(path) ?? "";
    const toShown = lineMap(text, this.#isReadOnly ? model.getValue() : text);
    const glyphs = debugging.breakpoints.all.value.flatMap((breakpoint) => {
      if (breakpoint.path !== path) return [];
      const { line, fate } = toShown(breakpoint.line);
      return fate === "removed" ? [] : glyphFor(breakpoint, line, debugging.problemAt(breakpoint));
    });
    if (hovered === undefined || glyphs.some(({ range }) => range.startLineNumber === hovered)) return glyphs;
    return [
      ...glyphs,
      glyph(hovered, "offered", ["Click to add a breakpoint, or right-click to give it a condition."]),
    ];
  }
}
