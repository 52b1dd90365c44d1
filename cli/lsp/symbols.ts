/** A document's outline and its semantic tokens. */
import {
  type ClientCapabilities,
  type DocumentSymbol,
  type SemanticTokens,
  SemanticTokensBuilder,
  type SemanticTokensLegend,
  type SymbolInformation,
  SymbolKind,
} from "vscode-languageserver";
import { type E2, E2_TOKEN_MODIFIERS, E2_TOKEN_TYPES } from "../../runtime/languages/e2/index";
import { toPosition, toRange } from "./positions";
import type { ProjectFile } from "./workspace";

const SYMBOL_KINDS: Record<E2.DocumentSymbol["kind"], SymbolKind> = {
  input: SymbolKind.Property,
  output: SymbolKind.Property,
  variable: SymbolKind.Variable,
  constant: SymbolKind.Constant,
  function: SymbolKind.Function,
  method: SymbolKind.Method,
  event: SymbolKind.Event,
};

export const TOKEN_LEGEND: SemanticTokensLegend = {
  tokenTypes: [...E2_TOKEN_TYPES],
  tokenModifiers: [...E2_TOKEN_MODIFIERS],
};

export function documentSymbols(file: ProjectFile, client: ClientCapabilities): DocumentSymbol[] | SymbolInformation[] {
  const nested = ({ name, kind, detail, range, nameRange, children }: E2.DocumentSymbol): DocumentSymbol => ({
    name,
    kind: SYMBOL_KINDS[kind],
    detail,
    range: toRange(file, range),
    selectionRange: toRange(file, nameRange),
    children: children.map(nested),
  });
  const uri = file.project.uriOf(file.path);
  const flat = ({ name, kind, range, children = [] }: DocumentSymbol, containerName?: string): SymbolInformation[] => [
    { name, kind, location: { uri, range }, containerName },
    ...children.flatMap((child) => flat(child, name)),
  ];
  const symbols = file.project.service.symbols(file.path).map(nested);
  const takesTree = client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
  return takesTree ? symbols : symbols.flatMap((symbol) => flat(symbol));
}

export function semanticTokens(file: ProjectFile): SemanticTokens {
  const builder = new SemanticTokensBuilder();
  for (const token of file.project.service.semanticTokens(file.path)) {
    const { line, character } = toPosition(file, token);
    const modifiers = token.modifiers.reduce((bits, each) => bits | (1 << E2_TOKEN_MODIFIERS.indexOf(each)), 0);
    builder.push(line, character, token.length, E2_TOKEN_TYPES.indexOf(token.type), modifiers);
  }
  return { data: builder.build().data };
}
