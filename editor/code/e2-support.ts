/** Registers E2's language service with Monaco. */
import { effect } from "@preact/signals";
import type { Completion, Diagnostic, Position } from "../../runtime/languages/e2/index";
import type { E2Assistant } from "../e2-assist/assistant";
import { monaco, pathOf } from "./monaco";

/** How long typing must pause before the text is checked. */
const DEBOUNCE_MS = 350;

const { CompletionItemKind: Kind, CompletionItemInsertTextRule } = monaco.languages;

/** Completions are sorted in the order of these keys. */
const KINDS: Record<Completion["kind"], monaco.languages.CompletionItemKind> = {
  variable: Kind.Variable,
  keyword: Kind.Keyword,
  function: Kind.Function,
  method: Kind.Method,
  constant: Kind.Constant,
  type: Kind.Class,
  directive: Kind.Keyword,
  event: Kind.Event,
};

const positionOf = ({ lineNumber, column }: monaco.Position): Position => ({ line: lineNumber, column });

function itemFor(completion: Completion, range: monaco.IRange, hasBracket: boolean): monaco.languages.CompletionItem {
  const { label, kind, detail, help, takesArguments } = completion;
  const opensCall = takesArguments !== undefined && !hasBracket;
  return {
    label: { label, detail: detail && (detail.startsWith("(") ? detail : `:${detail}`) },
    kind: KINDS[kind],
    documentation: help && { value: help },
    sortText: Object.keys(KINDS).indexOf(kind) + label,
    insertText: opensCall ? `${label}(${takesArguments ? "$0" : ""})` : label,
    insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet,
    command: opensCall && takesArguments ? { id: "editor.action.triggerParameterHints", title: "" } : undefined,
    range,
  };
}

/** The marker covers a word, or the rest of a line that begins with `#` or `@`, or else one character. */
function markerFor(model: monaco.editor.ITextModel, found: Diagnostic): monaco.editor.IMarkerData {
  const { lineNumber, column } = model.validatePosition({ lineNumber: found.line, column: found.column });
  const [covered] = /^(\s*[#@].*|[$~]?\w+|.?)/.exec(model.getLineContent(lineNumber).slice(column - 1)) as string[];
  return {
    severity: found.severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
    message: found.message,
    startLineNumber: lineNumber,
    endLineNumber: lineNumber,
    startColumn: column,
    endColumn: column + covered.length,
  };
}

function checkWhileTyping(e2: E2Assistant, shownPath: () => string | undefined): void {
  effect(() => {
    const path = shownPath();
    // This read subscribes to the API and to every E2 file, because a change to any may affect the file that is shown.
    if (path === undefined || !e2.readProject().files.has(path)) return;
    let isStale = false;
    const timer = setTimeout(async () => {
      const model = monaco.editor.getModels().find((each) => pathOf(each.uri) === path);
      if (model?.getLanguageId() !== "e2") return;
      const found = (await e2.call((service) => service.diagnose(path))) ?? [];
      if (isStale || model.isDisposed()) return;
      monaco.editor.setModelMarkers(
        model,
        "e2",
        found.map((each) => markerFor(model, each)),
      );
    }, DEBOUNCE_MS);
    return () => {
      isStale = true;
      clearTimeout(timer);
    };
  });
}

/** `shownPath` reads the path of the file in the editor from a signal. */
export function registerE2Support(e2: E2Assistant, shownPath: () => string | undefined): void {
  checkWhileTyping(e2, shownPath);

  monaco.languages.registerCompletionItemProvider("e2", {
    triggerCharacters: [":", "@"],
    async provideCompletionItems(model, position, { triggerCharacter }) {
      const { startColumn } = model.getWordUntilPosition(position);
      const range = monaco.Range.fromPositions(position.with(undefined, startColumn), position);
      const hasBracket = /^\w*\(/.test(model.getLineContent(position.lineNumber).slice(position.column - 1));
      const found = (await e2.call((service) => service.complete(pathOf(model.uri), positionOf(position)))) ?? [];
      // The ":" of a conditional expression must not open the list.
      const isUnwanted = triggerCharacter !== undefined && found.some(({ kind }) => kind === "function");
      return { suggestions: isUnwanted ? [] : found.map((each) => itemFor(each, range, hasBracket)) };
    },
  });

  monaco.languages.registerSignatureHelpProvider("e2", {
    signatureHelpTriggerCharacters: ["(", ","],
    signatureHelpRetriggerCharacters: [")"],
    async provideSignatureHelp({ uri }, position) {
      const found = await e2.call((service) => service.signatures(pathOf(uri), positionOf(position)));
      if (!found) return undefined;
      const signatures = found.signatures.map(({ label, help, parameters, activeParameter }) => ({
        label,
        documentation: { value: help },
        parameters: parameters.map((range) => ({ label: range })),
        activeParameter,
      }));
      return { value: { signatures, activeSignature: found.activeSignature, activeParameter: 0 }, dispose() {} };
    },
  });

  monaco.languages.registerHoverProvider("e2", {
    async provideHover({ uri }, position) {
      const found = (await e2.call((service) => service.hover(pathOf(uri), positionOf(position)))) ?? [];
      return { contents: found.flatMap(({ code, help }) => [{ value: `\`\`\`e2\n${code}\n\`\`\`` }, { value: help }]) };
    },
  });
}
