/** Signature help and hover text. */
import { isHandleType } from "../../../protocol/e2-types";
import { accepts, formatOverload, formatParameter, type Overload } from "../compiler/signatures";
import { DIRECTIVES } from "../syntax/directives";
import { DeclarationScanner } from "./declaration-scanner";
import { eventHeaders } from "./events";
import type { ProgramFile } from "./program-file";
import { type Position, TokenizedFile } from "./tokenized-file";

export interface Signature {
  readonly label: string;
  readonly help: string;
  /** The start and end offset of each parameter in `label`. */
  readonly parameters: readonly [number, number][];
  /** The index of the parameter at the cursor. */
  readonly activeParameter: number;
}

export interface SignatureHelp {
  readonly signatures: readonly Signature[];
  /** The index of the first signature that matches the arguments so far. */
  readonly activeSignature: number;
}

export interface Hover {
  /** E2 source text. */
  readonly code: string;
  readonly help: string;
}

/** Arguments beyond this count are ignored when choosing an overload. */
const MAX_ARGUMENTS = 20;
const MAX_HOVER_OVERLOADS = 12;

/** The overloads of the call that this "(" opens, and the types of its arguments before the token `end`. */
function callAt(
  source: TokenizedFile,
  opener: number,
  end: number,
  scanner: DeclarationScanner,
): { overloads: Overload[]; types: string[] } {
  const receiver = source.isMethodColon(opener - 2) ? scanner.receiverAt(opener - 2) : undefined;
  const { resolver } = scanner;
  const starts = [opener + 1];
  for (let i = opener + 1; i < end && starts.length < MAX_ARGUMENTS; i++)
    if (source.symbol(i) === "," && source.openAfter[i] === opener) starts.push(i + 1);
  return {
    overloads: resolver.overloads(source.tokens[opener - 1].text, receiver),
    types: starts.map((start, i) =>
      resolver.unit.spell(resolver.typeBetween(source, start, (starts[i + 1] ?? end + 1) - 1, scanner.scope)),
    ),
  };
}

const isCall = (source: TokenizedFile, opener: number): boolean =>
  source.symbol(opener) === "(" && source.tokens[opener - 1]?.kind === "identifier" && !source.declaringKeyword(opener);

function signatureOf(overload: Overload, argument: number): Signature {
  const label = formatOverload(overload);
  let start = label.indexOf("(") + 1;
  const parameters = overload.parameters.map((each): [number, number] => {
    const range: [number, number] = [start, start + formatParameter(each).length];
    start = range[1] + ", ".length;
    return range;
  });
  const isVariadic = overload.parameters.at(-1)?.type.startsWith("...");
  const activeParameter = isVariadic ? Math.min(argument, parameters.length - 1) : argument;
  return { label, help: overload.help, parameters, activeParameter };
}

export function signaturesAt(programFile: ProgramFile, position: Position): SignatureHelp | undefined {
  const source = new TokenizedFile(programFile.file, programFile.read(programFile.file) ?? "");
  const end = source.countBefore(position);
  let opener = source.openAfter[end - 1] ?? -1;
  while (opener >= 0 && source.symbol(opener) !== "{" && !isCall(source, opener))
    opener = source.openAfter[opener - 1] ?? -1;
  if (!isCall(source, opener) || source.contextAt(position) === "comment") return undefined;
  const { overloads, types } = callAt(source, opener, end, new DeclarationScanner(programFile, source, position));
  if (overloads.length === 0) return undefined;
  // The last argument may be incomplete, so retry without its type.
  const [activeSignature = 0] = [types, [...types.slice(0, -1), "unknown"]]
    .map((known) => overloads.findIndex((each) => accepts(each, known)))
    .filter((index) => index >= 0);
  return { signatures: overloads.map((each) => signatureOf(each, types.length - 1)), activeSignature };
}

/** Describes the overload that is called, or all overloads if the arguments match none. */
function callHover(source: TokenizedFile, opener: number, scanner: DeclarationScanner): Hover[] {
  const closer = source.matchingBracket.get(opener) ?? opener + 1;
  const { overloads, types } = callAt(source, opener, closer, scanner);
  const given = closer === opener + 1 ? [] : types;
  const called = overloads.filter((each) => accepts(each, given) && each.parameters.length <= given.length);
  const byHelp = new Map<string, string[]>();
  for (const each of (called.length ? called : overloads).slice(0, MAX_HOVER_OVERLOADS))
    byHelp.set(each.help, [...(byHelp.get(each.help) ?? []), formatOverload(each)]);
  return Array.from(byHelp, ([help, labels]) => ({ code: labels.join("\n"), help }));
}

const VARIABLE_HELP: Readonly<Record<string, string>> = {
  inputs: "An input.",
  outputs: "An output.",
  persist: "A variable that keeps its value between runs.",
};

function variableHover(name: string, { scope, directiveOf, resolver }: DeclarationScanner): Hover[] {
  const found = scope.find(name);
  if (!found || found.type === "unknown") return [];
  const help = found.isGlobal ? (VARIABLE_HELP[directiveOf.get(name) ?? ""] ?? "A global.") : "A local.";
  return [{ code: `${name}:${resolver.unit.spell(found.type)}`, help }];
}

/** The hover text of the word that contains the character after `position`. */
export function hoverAt(programFile: ProgramFile, position: Position): Hover[] {
  const source = new TokenizedFile(programFile.file, programFile.read(programFile.file) ?? "");
  const line = source.lines[position.line - 1] ?? "";
  const words = Array.from(line.matchAll(/@?\w+/g), ({ 0: text, index }) => ({ text, index }));
  const word = words.find(({ text, index }) => index < position.column && position.column <= index + text.length);
  if (!word || source.contextAt(position) !== "code") return [];
  const { text } = word;
  const after = { line: position.line, column: word.index + 2 };
  const directive = text.startsWith("@") && DIRECTIVES.get(text.slice(1));
  if (directive) return [{ code: text, help: directive }];
  if (/^@(name|model)\b/.test(line)) return [];
  const scanner = new DeclarationScanner(programFile, source, after);
  if (/^[A-Z]/.test(text)) return variableHover(text, scanner);
  const { library, unit } = scanner.resolver;
  if (text.startsWith("_"))
    return library
      .lookup(text)
      .map((each) => ({ code: `${text}:${unit.spell(each.returns)}`, help: library.manualOf(each).help }));
  const next = source.countBefore(after);
  const event = source.symbol(next - 2) === "event" && eventHeaders(library).get(text);
  if (event) return [{ code: `event ${event.header}`, help: event.help }];
  if (isCall(source, next) && source.tokens[next - 1].text === text) return callHover(source, next, scanner);
  const type = scanner.resolver.typeNamed(text);
  const isTypeName = isHandleType(type) && line[word.index + text.length] !== "(";
  return isTypeName ? [{ code: text, help: library.api.handleTypes.get(type) as string }] : [];
}
