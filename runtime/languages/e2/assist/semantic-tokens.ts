import { replacementOf } from "../analysis/attributes";
import type { Occurrence } from "../analysis/bindings";
import type { Library } from "../compiler/linker";
import { comparePositions } from "../recovery/positions";
import type { Location } from "../syntax/location";
import type { FileInScript } from "./project-scripts";
import { type SemanticToken, TOKEN_MODIFIERS } from "./results";

type Modifiers = Partial<Record<SemanticToken["modifiers"][number], unknown>>;

const tokenAt = (
  { line, column }: Location,
  { length }: string,
  type: SemanticToken["type"],
  modifiers: Modifiers,
): SemanticToken => ({
  line,
  column,
  length,
  type,
  modifiers: TOKEN_MODIFIERS.filter((each) => modifiers[each]),
});

function tokenOf(
  { at, name, isDeclaration: declaration, symbol, call }: Occurrence,
  library: Library,
): SemanticToken | [] {
  if (symbol?.kind === "function")
    return tokenAt(at, name, symbol.callee.receiver ? "method" : "function", { declaration });
  if (symbol) {
    const modifiers = { declaration, readonly: symbol.variable.isConstant, static: symbol.directives.size };
    return tokenAt(at, name, symbol.declaration.role ? "parameter" : "variable", modifiers);
  }
  if (!call || !library.has(name)) return [];
  const deprecated = call.callee && "declaration" in call.callee && replacementOf(call.callee);
  return tokenAt(at, name, call.receiver ? "method" : "function", { deprecated, defaultLibrary: true });
}

/** Classifies each name that resolves, in source order. */
export function semanticTokensOf({ analysis, file }: FileInScript): SemanticToken[] {
  const { library, bindings, unit } = analysis;
  const { tokens = [], parser } = analysis.sources.get(file) ?? {};
  const found = bindings.occurrencesIn(file).flatMap((each) => tokenOf(each, library));
  const directiveTypes = unit.files.get(file)?.directives.variables.flatMap(({ typeWord }) => typeWord ?? []);
  for (const { text, at } of [...(parser?.cursor.types ?? []), ...(directiveTypes ?? [])])
    if (text === "void" || text === "normal" || library.api.typeNamed(text))
      found.push(tokenAt(at, text, "type", { deprecated: text === "normal", defaultLibrary: true }));
  for (const [index, { kind, text, at }] of tokens.entries()) {
    if (kind === "constant" && library.has(text))
      found.push(tokenAt(at, text, "variable", { readonly: true, defaultLibrary: true }));
    else if (parser?.cursor.roles.get(index) === "event" && kind === "identifier" && library.events.has(text))
      found.push(tokenAt(at, text, "event", { defaultLibrary: true }));
  }
  return found.sort(comparePositions).filter((each, i, all) => i === 0 || comparePositions(all[i - 1], each) < 0);
}
