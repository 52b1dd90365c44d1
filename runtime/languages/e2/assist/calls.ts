/** Help on the call that is being written, and on the word under the pointer. */
import { Library } from "../compiler/linker";
import { DIRECTIVES } from "../syntax/directives";
import { Survey } from "./declaration-scanner";
import { eventHeads } from "./events";
import { accepts, type Overload, spellOverload, spellParameter } from "./overloads";
import type { ProgramFile } from "./program-file";
import { Draft, type Position } from "./tokenized-file";

export interface Signature {
  readonly label: string;
  readonly help: string;
  /** Where each begins and ends in the label. */
  readonly parameters: readonly [number, number][];
  /** The one that the position is in. */
  readonly activeParameter: number;
}

export interface SignatureHelp {
  readonly signatures: readonly Signature[];
  /** The first that fits the arguments so far. */
  readonly activeSignature: number;
}

export interface Explanation {
  /** As E2. */
  readonly code: string;
  readonly help: string;
}

/** Past this many, arguments do not help to choose an overload. */
const MAX_ARGUMENTS = 20;
const MAX_EXPLAINED = 12;

/** The overloads of the call that this "(" opens, and the types of its arguments before the token `end`. */
function callAt(draft: Draft, opener: number, end: number, survey: Survey): { overloads: Overload[]; types: string[] } {
  const receiver = draft.isMethodSign(opener - 2) ? survey.receiverAt(opener - 2) : undefined;
  const starts = [opener + 1];
  for (let i = opener + 1; i < end && starts.length < MAX_ARGUMENTS; i++)
    if (draft.sign(i) === "," && draft.openAfter[i] === opener) starts.push(i + 1);
  return {
    overloads: survey.typist.overloads(draft.tokens[opener - 1].text, receiver),
    types: starts.map((start, i) =>
      survey.typist.typeBetween(draft, start, (starts[i + 1] ?? end + 1) - 1, survey.scope),
    ),
  };
}

const isCall = (draft: Draft, opener: number): boolean =>
  draft.sign(opener) === "(" && draft.tokens[opener - 1]?.kind === "word" && !draft.declarer(opener);

function signatureOf(overload: Overload, argument: number): Signature {
  const label = spellOverload(overload);
  let start = label.indexOf("(") + 1;
  const parameters = overload.parameters.map((each): [number, number] => {
    const range: [number, number] = [start, start + spellParameter(each).length];
    start = range[1] + ", ".length;
    return range;
  });
  const isVariadic = overload.parameters.at(-1)?.type.startsWith("...");
  const current = isVariadic ? Math.min(argument, parameters.length - 1) : argument;
  return { label, help: overload.help, parameters, activeParameter: current };
}

export function signaturesAt(subject: ProgramFile, position: Position): SignatureHelp | undefined {
  const draft = new Draft(subject.file, subject.read(subject.file) ?? "");
  const end = draft.countBefore(position);
  let opener = draft.openAfter[end - 1] ?? -1;
  while (opener >= 0 && draft.sign(opener) !== "{" && !isCall(draft, opener))
    opener = draft.openAfter[opener - 1] ?? -1;
  if (!isCall(draft, opener) || draft.contextAt(position) === "comment") return undefined;
  const { overloads, types } = callAt(draft, opener, end, new Survey(subject, draft, position));
  if (overloads.length === 0) return undefined;
  // The last argument may be only begun.
  const [fitting = 0] = [types, [...types.slice(0, -1), "unknown"]]
    .map((known) => overloads.findIndex((each) => accepts(each, known)))
    .filter((index) => index >= 0);
  return { signatures: overloads.map((each) => signatureOf(each, types.length - 1)), activeSignature: fitting };
}

/** The overload that is called; or, if the arguments settle on none, all of them. */
function explainCall(draft: Draft, opener: number, survey: Survey): Explanation[] {
  const closer = draft.partners.get(opener) ?? opener + 1;
  const { overloads, types } = callAt(draft, opener, closer, survey);
  const given = closer === opener + 1 ? [] : types;
  const called = overloads.filter((each) => accepts(each, given) && each.parameters.length <= given.length);
  const byHelp = new Map<string, string[]>();
  for (const each of (called.length ? called : overloads).slice(0, MAX_EXPLAINED))
    byHelp.set(each.help, [...(byHelp.get(each.help) ?? []), spellOverload(each)]);
  return Array.from(byHelp, ([help, labels]) => ({ code: labels.join("\n"), help }));
}

const ROLES: Readonly<Record<string, string>> = {
  inputs: "An input.",
  outputs: "An output.",
  persist: "It keeps its value between runs.",
};

function explainVariable(name: string, { scope, listed }: Survey): Explanation[] {
  const found = scope.find(name);
  if (!found || found.type === "unknown") return [];
  const help = found.isGlobal ? (ROLES[listed.get(name) ?? ""] ?? "A global.") : "A local.";
  return [{ code: `${name}:${found.type}`, help }];
}

/** Of the word whose letter comes after the position. */
export function hoverAt(subject: ProgramFile, position: Position): Explanation[] {
  const draft = new Draft(subject.file, subject.read(subject.file) ?? "");
  const line = draft.lines[position.line - 1] ?? "";
  const words = Array.from(line.matchAll(/@?\w+/g), ({ 0: text, index }) => ({ text, index }));
  const word = words.find(({ text, index }) => index < position.column && position.column <= index + text.length);
  if (!word || draft.contextAt(position) !== "code") return [];
  const { text } = word;
  const after = { line: position.line, column: word.index + 2 };
  const directive = text.startsWith("@") && DIRECTIVES.get(text.slice(1));
  if (directive) return [{ code: text, help: directive }];
  if (/^@(name|model)\b/.test(line)) return [];
  const survey = new Survey(subject, draft, after);
  if (/^[A-Z]/.test(text)) return explainVariable(text, survey);
  if (text.startsWith("_"))
    return Library.shared
      .lookup(text)
      .map((each) => ({ code: `${text}:${each.returns}`, help: Library.shared.manualOf(each).help }));
  const next = draft.countBefore(after);
  const event = draft.sign(next - 2) === "event" && eventHeads().get(text);
  if (event) return [{ code: `event ${event.head}`, help: event.help }];
  return isCall(draft, next) && draft.tokens[next - 1].text === text ? explainCall(draft, next, survey) : [];
}
