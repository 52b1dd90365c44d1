/** Registers E2's language service with Monaco. */
import { effect, untracked } from "@preact/signals";
import type { E2 } from "../../runtime/languages/e2/index";
import type { E2Assistant } from "../e2-assist/assistant";
import { E2_STYLES, e2StyleOf } from "./e2-grammar";
import { type E2Files, registerE2Navigation } from "./e2-navigation";
import { positionOf, rangeOf } from "./e2-positions";
import { monaco, pathOf } from "./monaco";

/** How long typing must pause before the text is checked. */
const DEBOUNCE_MS = 350;

const { CompletionItemKind: Kind, CompletionItemInsertTextRule } = monaco.languages;

/** Completions are sorted in the order of these keys. */
const KINDS: Record<E2.Completion["kind"], monaco.languages.CompletionItemKind> = {
  variable: Kind.Variable,
  keyword: Kind.Keyword,
  function: Kind.Function,
  method: Kind.Method,
  constant: Kind.Constant,
  type: Kind.Class,
  directive: Kind.Keyword,
  event: Kind.Event,
};

function itemFor(
  completion: E2.Completion,
  range: monaco.IRange,
  hasBracket: boolean,
): monaco.languages.CompletionItem {
  const { label, kind, detail, help, takesArguments, isDeprecated } = completion;
  const opensCall = takesArguments !== undefined && !hasBracket;
  return {
    label: { label, detail: detail && (detail.startsWith("(") ? detail : `:${detail}`) },
    kind: KINDS[kind],
    tags: isDeprecated ? [monaco.languages.CompletionItemTag.Deprecated] : [],
    documentation: help && { value: help },
    sortText: Object.keys(KINDS).indexOf(kind) + label,
    insertText: opensCall ? `${label}(${takesArguments ? "$0" : ""})` : label,
    insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet,
    command: opensCall && takesArguments ? { id: "editor.action.triggerParameterHints", title: "" } : undefined,
    range,
  };
}

const MARKER_TAGS = { unnecessary: monaco.MarkerTag.Unnecessary, deprecated: monaco.MarkerTag.Deprecated };

const markerFor = (found: E2.Diagnostic): monaco.editor.IMarkerData => ({
  ...rangeOf(found),
  severity: found.severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
  message: found.message,
  tags: found.tag && [MARKER_TAGS[found.tag]],
});

/** Monaco's encoding: five numbers for each token, with its position relative to the token before. */
function encodeTokens(tokens: readonly E2.SemanticToken[]): Uint32Array {
  const numbers = tokens.flatMap((token, i) => {
    const { line, column } = tokens[i - 1] ?? { line: 1, column: 1 };
    const offset = token.column - (token.line === line ? column : 1);
    return [token.line - line, offset, token.length, E2_STYLES.indexOf(e2StyleOf(token)), 0];
  });
  return Uint32Array.from(numbers);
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
      const found = (await e2.call((service) => service.diagnostics(path))) ?? [];
      if (isStale || model.isDisposed()) return;
      monaco.editor.setModelMarkers(model, "e2", found.map(markerFor));
    }, DEBOUNCE_MS);
    return () => {
      isStale = true;
      clearTimeout(timer);
    };
  });
}

/** `shownPath` reads the path of the file in the editor from a signal. */
export function registerE2Support(e2: E2Assistant, shownPath: () => string | undefined, files: E2Files): void {
  checkWhileTyping(e2, shownPath);
  registerE2Navigation(e2, files);

  monaco.languages.registerDocumentRangeSemanticTokensProvider("e2", {
    // A name's colour may depend on a declaration in another file.
    onDidChange: (listener) => ({
      dispose: effect(() => {
        e2.readProject();
        untracked(() => listener());
      }),
    }),
    getLegend: () => ({ tokenTypes: E2_STYLES.map((style) => `e2-${style}`), tokenModifiers: [] }),
    async provideDocumentRangeSemanticTokens({ uri }, { startLineNumber, endLineNumber }) {
      const tokens = await e2.call((service) => service.semanticTokens(pathOf(uri), startLineNumber, endLineNumber));
      return tokens && { data: encodeTokens(tokens) };
    },
  });

  monaco.languages.registerDocumentFormattingEditProvider("e2", {
    async provideDocumentFormattingEdits(model, { tabSize, insertSpaces }) {
      const before = model.getValue();
      const text = await e2.call((service) => service.format(before, { tabSize, insertSpaces }));
      return text === undefined || text === before ? [] : [{ range: model.getFullModelRange(), text }];
    },
  });

  monaco.languages.registerCompletionItemProvider("e2", {
    triggerCharacters: [":", "@"],
    async provideCompletionItems(model, position, { triggerCharacter }) {
      const { startColumn } = model.getWordUntilPosition(position);
      const range = monaco.Range.fromPositions(position.with(undefined, startColumn), position);
      const hasBracket = /^\w*\(/.test(model.getLineContent(position.lineNumber).slice(position.column - 1));
      const found = (await e2.call((service) => service.completions(pathOf(model.uri), positionOf(position)))) ?? [];
      // The ":" of a conditional expression must not open the list.
      const isUnwanted = triggerCharacter !== undefined && found.some(({ kind }) => kind === "function");
      return { suggestions: isUnwanted ? [] : found.map((each) => itemFor(each, range, hasBracket)) };
    },
  });

  monaco.languages.registerSignatureHelpProvider("e2", {
    signatureHelpTriggerCharacters: ["(", ","],
    signatureHelpRetriggerCharacters: [")"],
    async provideSignatureHelp({ uri }, position) {
      const found = await e2.call((service) => service.signatureHelp(pathOf(uri), positionOf(position)));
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
