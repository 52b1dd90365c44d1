import { isHandleType } from "../../../protocol/e2-types";
import type { Analysis } from "../analysis/analysis";
import { replacementOf } from "../analysis/attributes";
import type { VariableSymbol } from "../analysis/bindings";
import { intendedType, intendedVariableType, overloadsOf } from "../analysis/call-types";
import { type DocumentedOverload, manualOf, withHelp } from "../analysis/manuals";
import type { Library } from "../compiler/linker";
import type { Scope } from "../compiler/scope";
import { formatOverload, libraryOverloads } from "../compiler/signatures";
import type { StaticType } from "../compiler/value";
import type { SourceFile } from "../recovery/source-file";
import { DIRECTIVES } from "../syntax/directives";
import { KEYWORDS } from "../syntax/lexer";
import type { Location } from "../syntax/location";
import { eventHeaders } from "./events";
import type { FileInScript } from "./project-scripts";
import type { Completion, Position } from "./results";

const completionsOf = (kind: Completion["kind"], labels: Iterable<string>): Completion[] =>
  Array.from(labels, (label) => ({ label, kind }));

const PREPROCESSOR = completionsOf("directive", ["include", "ifdef", "ifndef", "else", "endif", "error", "warning"]);
const STATEMENTS = completionsOf("keyword", KEYWORDS).filter(({ label }) => label !== "true" && label !== "false");

const typeNames = ({ types, api }: Library): Completion[] =>
  types.map((type) => ({
    label: api.spell(type),
    kind: "type",
    ...(isHandleType(type) && { help: api.handleTypes.get(type) }),
  }));

function callable(overloads: readonly DocumentedOverload[]): Completion {
  // The overload without parameters is often only a default constructor, such as `vec()`.
  const typical = overloads.find(({ parameters }) => parameters.length > 0) ?? overloads[0];
  const signature = formatOverload({ ...typical, name: "", receiver: undefined });
  return {
    label: typical.name,
    kind: typical.receiver ? "method" : "function",
    detail: overloads.length > 1 ? `${signature} (+${overloads.length - 1})` : signature,
    help: typical.help,
    takesArguments: typical.parameters.length > 0,
  };
}

/** The completions of each library, by the receiver's type. The free functions and the constants have no receiver. */
const libraryCompletions = new WeakMap<Library, Map<StaticType | undefined, readonly Completion[]>>();

function fromLibrary(library: Library, receiver: StaticType | undefined): readonly Completion[] {
  const byReceiver = libraryCompletions.get(library) ?? new Map<StaticType | undefined, readonly Completion[]>();
  const found =
    byReceiver.get(receiver) ??
    [...library.names].flatMap((label): Completion | [] => {
      const definitions = library.lookup(label).filter((each) => each.receiver === receiver);
      if (definitions.length === 0 || label.startsWith("operator ")) return [];
      const [first] = definitions;
      if (label.startsWith("_")) return { label, kind: "constant", detail: first.returns, help: manualOf(first).help };
      return {
        ...callable(libraryOverloads(library, label, receiver).map(withHelp)),
        ...(definitions.every(replacementOf) && { isDeprecated: true }),
      };
    });
  libraryCompletions.set(library, byReceiver.set(receiver, found));
  return found;
}

/** A function can be called only after its definition. */
function callables(analysis: Analysis, receiver: StaticType | undefined, at: Location): Completion[] {
  const own = new Set<string>();
  for (const { name, callee, definitions } of analysis.bindings.functions.values())
    if (callee.receiver === receiver && analysis.comesBefore(definitions[0].at, at)) own.add(name);
  return [
    ...Array.from(own, (name) => overloadsOf(analysis, name, receiver))
      .filter(({ length }) => length > 0)
      .map(callable),
    ...fromLibrary(analysis.library, receiver).filter(({ label }) => !own.has(label)),
  ];
}

function variable(analysis: Analysis, symbol: VariableSymbol): Completion {
  const type = intendedVariableType(analysis, symbol);
  return { label: symbol.name, kind: "variable", detail: type === "unknown" ? undefined : analysis.unit.spell(type) };
}

function variablesAt(analysis: Analysis, source: SourceFile, at: Location): Completion[] {
  const index = source.indexFrom(at);
  const block = source.parser?.blocks.find(({ start, end }) => start <= index && index <= end);
  const innermost = analysis.records.blocks.find(({ body }) => body === block?.body)?.scope ?? analysis.unit.globals;
  const scopes = new Set<Scope>();
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) scopes.add(scope);
  const visible = new Map<string, VariableSymbol>();
  for (const symbol of analysis.bindings.variables) {
    const { name, scope, directives, declaration } = symbol;
    if (scopes.has(scope) && name !== "_" && (directives.size > 0 || analysis.comesBefore(declaration.at, at)))
      visible.set(name, symbol);
  }
  return Array.from(visible.values(), (symbol) => variable(analysis, symbol));
}

/** `before` is the text of the line before the word at the cursor. */
function inDirective(analysis: Analysis, before: string): Completion[] {
  if (before === "@") return Array.from(DIRECTIVES, ([label, help]) => ({ label, kind: "directive", help }));
  if (/^@(inputs|outputs|persist)\s/.test(before) && before.endsWith(":")) return typeNames(analysis.library);
  if (!/^@trigger\s/.test(before)) return [];
  const inputs = analysis.bindings.variables.filter(({ directives }) => directives.has("inputs"));
  return [...completionsOf("keyword", ["all", "none"]), ...inputs.map((each) => variable(analysis, each))];
}

/** `at` is just after the method's colon. */
function methodsAt(analysis: Analysis, source: SourceFile, at: Location): Completion[] {
  // If the name is missing, the call is located where it should be. Otherwise the parser took the next token for it.
  const places = [at, source.tokens[source.indexFrom(at)].at];
  const [call] = places.flatMap(
    ({ file, line, column }) =>
      analysis.records.calls.findLast(
        ({ node, receiver }) => receiver && node.at.line === line && node.at.column === column && node.at.file === file,
      ) ?? [],
  );
  const type = call?.node.receiver && intendedType(analysis, call.node.receiver, call.receiver);
  return type && type !== "unknown" ? callables(analysis, type, at) : [];
}

/** Every completion that is valid at a position. The caller filters them by the typed prefix. */
export function completionsAt({ analysis, file }: FileInScript, position: Position): Completion[] {
  const { library, sources } = analysis;
  const source = sources.get(file);
  if (!source) return [];
  const line = (source.lines[position.line - 1] ?? "").slice(0, Math.max(0, position.column - 1));
  let length = line.length;
  while (length > 0 && /\w/.test(line[length - 1])) length--;
  const [before, word] = [line.slice(0, length), line.slice(length)];
  const at = { file, line: position.line, column: length + 1 };
  if (before.trimStart() === "#" && source.contextAt({ ...at, column: length }) === "code") return [...PREPROCESSOR];
  const context = source.contextAt(position);
  if (context === "string" || context === "comment" || /^\d/.test(word)) return [];
  if (context === "directive") return inDirective(analysis, before);
  // The parser has not seen inactive code, so the type before a colon is not known there.
  if (source.inactive.has(at.line) && before.endsWith(":")) return [];
  switch (source.parser?.cursor.roles.get(source.indexFrom(at))) {
    case "declaration":
      return [];
    case "event":
      return Array.from(eventHeaders(library), ([, { header, help }]) => ({ label: header, kind: "event", help }));
    case "method":
      return before.endsWith(":") ? methodsAt(analysis, source, at) : [];
    case "returnType":
      return [...typeNames(library), ...completionsOf("type", ["void"])];
    case "type":
      return typeNames(library);
    case "variable":
      return variablesAt(analysis, source, at);
    default:
      return [...variablesAt(analysis, source, at), ...callables(analysis, undefined, at), ...STATEMENTS];
  }
}
