/** Completion, hover and signature help. */
import {
  type ClientCapabilities,
  type CompletionItem,
  CompletionItemKind,
  CompletionItemTag,
  type CompletionParams,
  type Hover,
  InsertTextFormat,
  type MarkupContent,
  MarkupKind,
  type Position,
  type SignatureHelp,
} from "vscode-languageserver";
import type { E2 } from "../../runtime/languages/e2/index";
import { fromProtocol } from "./positions";
import type { ProjectFile } from "./workspace";

/** In the order in which a client lists them. */
const COMPLETION_KINDS: Record<E2.Completion["kind"], CompletionItemKind> = {
  variable: CompletionItemKind.Variable,
  method: CompletionItemKind.Method,
  function: CompletionItemKind.Function,
  event: CompletionItemKind.Event,
  type: CompletionItemKind.Class,
  directive: CompletionItemKind.Keyword,
  keyword: CompletionItemKind.Keyword,
  constant: CompletionItemKind.Constant,
};
const COMPLETION_ORDER = Object.keys(COMPLETION_KINDS);

const markdown = (value: string): MarkupContent => ({ kind: MarkupKind.Markdown, value });

export function completion(
  file: ProjectFile,
  { position, context }: CompletionParams,
  client: ClientCapabilities,
): CompletionItem[] {
  const { project, path } = file;
  const completions = project.service.completions(path, fromProtocol(file, position));
  // Functions are valid only after the ":" of a conditional, where a list that opens by itself is unwelcome.
  if (context?.triggerCharacter === ":" && completions.some(({ kind }) => kind === "function")) return [];
  const following = project
    .documentAt(path)
    ?.getText({ start: position, end: { line: position.line + 1, character: 0 } });
  const addsBrackets =
    client.textDocument?.completion?.completionItem?.snippetSupport && !/^\w*\(/.test(following ?? "");
  return completions.map(({ label, kind, detail, help, takesArguments, isDeprecated }) => ({
    label,
    kind: COMPLETION_KINDS[kind],
    detail,
    documentation: help ? markdown(help) : undefined,
    sortText: COMPLETION_ORDER.indexOf(kind) + label,
    tags: isDeprecated ? [CompletionItemTag.Deprecated] : undefined,
    ...(addsBrackets &&
      takesArguments !== undefined && {
        insertText: `${label}(${takesArguments ? "$0" : ""})`,
        insertTextFormat: InsertTextFormat.Snippet,
      }),
  }));
}

export function hover(file: ProjectFile, position: Position): Hover | null {
  const entries = file.project.service.hover(file.path, fromProtocol(file, position));
  const sections = entries.map(({ code, help }) => `\`\`\`e2\n${code}\n\`\`\`\n\n${help}`.trimEnd());
  return sections.length > 0 ? { contents: markdown(sections.join("\n\n")) } : null;
}

export function signatureHelp(file: ProjectFile, position: Position, client: ClientCapabilities): SignatureHelp | null {
  const found = file.project.service.signatureHelp(file.path, fromProtocol(file, position));
  if (!found) return null;
  const takesOffsets =
    client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport;
  const { signatures, activeSignature } = found;
  return {
    signatures: signatures.map(({ label, help, parameters, activeParameter }) => ({
      label,
      documentation: help ? markdown(help) : undefined,
      parameters: parameters.map((offsets) => ({ label: takesOffsets ? offsets : label.slice(...offsets) })),
      activeParameter,
    })),
    activeSignature,
    activeParameter: signatures[activeSignature]?.activeParameter,
  };
}
