import { isHandleType } from "../../../protocol/e2-types";
import type { Library } from "../compiler/linker";
import { formatOverload } from "../compiler/signatures";
import { DIRECTIVES } from "../syntax/directives";
import { KEYWORDS } from "../syntax/lexer";
import { DeclarationScanner } from "./declaration-scanner";
import { eventHeaders } from "./events";
import type { ProgramFile } from "./program-file";
import { type Position, TokenizedFile } from "./tokenized-file";

export interface Completion {
  /** The label replaces the letters, digits and underscores before the cursor. */
  readonly label: string;
  readonly kind: "variable" | "function" | "method" | "constant" | "type" | "keyword" | "directive" | "event";
  readonly detail?: string;
  readonly help?: string;
  /** For a function, whether any overload takes arguments. */
  readonly takesArguments?: boolean;
}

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

function callables({ resolver }: DeclarationScanner, receiver: string | undefined): Completion[] {
  const names = new Set([...resolver.functions.keys(), ...resolver.library.names]);
  return [...names].flatMap((label) => {
    const overloads = /^[a-z]\w*$/.test(label) ? resolver.overloads(label, receiver) : [];
    if (overloads.length === 0) return [];
    // The overload without parameters is often only a default constructor, such as `vec()`.
    const typical = overloads.find(({ parameters }) => parameters.length > 0) ?? overloads[0];
    const signature = formatOverload({ ...typical, name: "", receiver: undefined });
    return {
      label,
      kind: receiver ? "method" : "function",
      detail: overloads.length > 1 ? `${signature} (+${overloads.length - 1})` : signature,
      help: typical.help,
      takesArguments: typical.parameters.length > 0,
    };
  });
}

const variablesOf = ({ variables, resolver }: DeclarationScanner): Completion[] =>
  Array.from(variables, ([label, type]) => ({
    label,
    kind: "variable",
    detail: type === "unknown" ? undefined : resolver.unit.spell(type),
  }));

function constants(library: Library): Completion[] {
  return [...library.names]
    .filter((name) => name.startsWith("_"))
    .map((label) => {
      const [found] = library.lookup(label);
      return { label, kind: "constant", detail: found.returns, help: library.manualOf(found).help };
    });
}

/** `before` is the text of the line before the word at the cursor. */
function inDirective(before: string, scanner: DeclarationScanner): Completion[] {
  if (before === "@") return Array.from(DIRECTIVES, ([label, help]) => ({ label, kind: "directive", help }));
  if (/^@(inputs|outputs|persist)\s/.test(before) && before.endsWith(":")) return typeNames(scanner.resolver.library);
  if (!/^@trigger\s/.test(before)) return [];
  const inputs = variablesOf(scanner).filter(({ label }) => scanner.directiveOf.get(label) === "inputs");
  return [...completionsOf("keyword", ["all", "none"]), ...inputs];
}

/** `last` is the index of the token before the word at the cursor. */
function inCode(source: TokenizedFile, last: number, scanner: DeclarationScanner, followsColon: boolean): Completion[] {
  const [symbol, opener] = [source.symbol(last), source.openAfter[last] ?? -1];
  const declaringKeyword = source.declaringKeyword(opener);
  const { library } = scanner.resolver;
  const types = typeNames(library);
  const isInHeader = source.headerAt(last) !== undefined;
  if (symbol === "event")
    return Array.from(eventHeaders(library), ([, { header, help }]) => ({ label: header, kind: "event", help }));
  if (symbol === "function") return [...types, ...completionsOf("type", ["void"])];
  if (isInHeader) return symbol === ":" ? [] : types;
  const isPastNames = source.tokens.slice(Math.max(0, opener), last + 1).some(({ text }) => text === "=");
  if (declaringKeyword && !isPastNames) return symbol === ":" ? types : [];
  if (source.isMethodColon(last) && followsColon) return callables(scanner, scanner.receiverAt(last));
  if (symbol === "," && source.symbol(opener) === "[") return types;
  if (symbol === "[" && isInvocation(source, last - 1)) return types;
  if (["$", "~", "->"].includes(symbol)) return variablesOf(scanner);
  if (["local", "let", "const"].includes(symbol)) return [];
  return [...variablesOf(scanner), ...callables(scanner, undefined), ...constants(library), ...STATEMENTS];
}

/** Whether this ")" ends a call of a lambda or a string, as in `F()[number]`. */
function isInvocation(source: TokenizedFile, closer: number): boolean {
  const callee = source.tokens[(source.matchingBracket.get(closer) ?? 0) - 1];
  return source.symbol(closer) === ")" && ["variable", "string"].includes(callee?.kind);
}

/** Every completion that is valid at a position. The caller filters them by the typed prefix. */
export function completionsAt(programFile: ProgramFile, position: Position): Completion[] {
  const source = new TokenizedFile(programFile.file, programFile.read(programFile.file) ?? "");
  const line = source.lineTo(position);
  let length = line.length;
  while (length > 0 && /\w/.test(line[length - 1])) length--;
  const [before, word] = [line.slice(0, length), line.slice(length)];
  const start = { line: position.line, column: length + 1 };
  if (before.trimStart() === "#" && source.contextAt({ ...start, column: length }) === "code") return PREPROCESSOR;
  if (source.contextAt(position) !== "code" || /^\d/.test(word)) return [];
  const scanner = new DeclarationScanner(programFile, source, start);
  if (source.directives.has(position.line)) return inDirective(before, scanner);
  return inCode(source, source.countBefore(start) - 1, scanner, before.endsWith(":"));
}
