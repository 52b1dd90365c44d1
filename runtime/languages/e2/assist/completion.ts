import { Library } from "../compiler/linker";
import { TYPES } from "../compiler/types";
import { DIRECTIVES } from "../syntax/directives";
import { KEYWORDS } from "../syntax/lexer";
import { Survey } from "./declaration-scanner";
import { eventHeads } from "./events";
import { spellOverload } from "./overloads";
import type { ProgramFile } from "./program-file";
import { Draft, type Position } from "./tokenized-file";

export interface Completion {
  /** It replaces the letters, digits and underscores before the position. */
  readonly label: string;
  readonly kind: "variable" | "function" | "method" | "constant" | "type" | "keyword" | "directive" | "event";
  readonly detail?: string;
  readonly help?: string;
  /** For a function, whether any overload takes arguments. */
  readonly takesArguments?: boolean;
}

const wordsAs = (kind: Completion["kind"], labels: Iterable<string>): Completion[] =>
  Array.from(labels, (label) => ({ label, kind }));

const TYPE_NAMES = wordsAs("type", TYPES);
const PREPROCESSOR = wordsAs("directive", ["include", "ifdef", "ifndef", "else", "endif", "error", "warning"]);
const STATEMENTS = wordsAs("keyword", KEYWORDS).filter(({ label }) => label !== "true" && label !== "false");

function callables({ typist }: Survey, receiver: string | undefined): Completion[] {
  const names = new Set([...typist.functions.keys(), ...Library.shared.names]);
  return [...names].flatMap((label) => {
    const overloads = /^[a-z]\w*$/.test(label) ? typist.overloads(label, receiver) : [];
    if (overloads.length === 0) return [];
    // The shortest is often only a default, such as `vec()`.
    const usual = overloads.find(({ parameters }) => parameters.length > 0) ?? overloads[0];
    const spelt = spellOverload({ ...usual, name: "", receiver: undefined });
    return {
      label,
      kind: receiver ? "method" : "function",
      detail: overloads.length > 1 ? `${spelt} (+${overloads.length - 1})` : spelt,
      help: usual.help,
      takesArguments: usual.parameters.length > 0,
    };
  });
}

const variablesOf = ({ variables }: Survey): Completion[] =>
  Array.from(variables, ([label, type]) => ({
    label,
    kind: "variable",
    detail: type === "unknown" ? undefined : type,
  }));

function constants(): Completion[] {
  const library = Library.shared;
  return [...library.names]
    .filter((name) => name.startsWith("_"))
    .map((label) => {
      const [found] = library.lookup(label);
      return { label, kind: "constant", detail: found.returns, help: library.manualOf(found).help };
    });
}

/** `before` is the line up to the word. */
function inDirective(before: string, survey: Survey): Completion[] {
  if (before === "@") return Array.from(DIRECTIVES, ([label, help]) => ({ label, kind: "directive", help }));
  if (/^@(inputs|outputs|persist)\s/.test(before) && before.endsWith(":")) return TYPE_NAMES;
  if (!/^@trigger\s/.test(before)) return [];
  const inputs = variablesOf(survey).filter(({ label }) => survey.listed.get(label) === "inputs");
  return [...wordsAs("keyword", ["all", "none"]), ...inputs];
}

/** `last` is the token before the word. */
function inCode(draft: Draft, last: number, survey: Survey, isTight: boolean): Completion[] {
  const [sign, opener] = [draft.sign(last), draft.openAfter[last] ?? -1];
  const declarer = draft.declarer(opener);
  const isInHead = draft.headAt(last) !== undefined;
  if (sign === "event") return Array.from(eventHeads(), ([, { head, help }]) => ({ label: head, kind: "event", help }));
  if (sign === "function") return [...TYPE_NAMES, ...wordsAs("type", ["void"])];
  if (isInHead) return sign === ":" ? [] : TYPE_NAMES;
  const isPastNames = draft.tokens.slice(Math.max(0, opener), last + 1).some(({ text }) => text === "=");
  if (declarer && !isPastNames) return sign === ":" ? TYPE_NAMES : [];
  if (draft.isMethodSign(last) && isTight) return callables(survey, survey.receiverAt(last));
  if (sign === "," && draft.sign(opener) === "[") return TYPE_NAMES;
  if (sign === "[" && isInvocation(draft, last - 1)) return TYPE_NAMES;
  if (["$", "~", "->"].includes(sign)) return variablesOf(survey);
  if (["local", "let", "const"].includes(sign)) return [];
  return [...variablesOf(survey), ...callables(survey, undefined), ...constants(), ...STATEMENTS];
}

/** Whether this ")" ends a call of a lambda or a string, as in `F()[number]`. */
function isInvocation(draft: Draft, closer: number): boolean {
  const callee = draft.tokens[(draft.partners.get(closer) ?? 0) - 1];
  return draft.sign(closer) === ")" && ["variable", "string"].includes(callee?.kind);
}

/** All that may stand at a position. Whoever shows them narrows them by the letters that are typed. */
export function completionsAt(subject: ProgramFile, position: Position): Completion[] {
  const draft = new Draft(subject.file, subject.read(subject.file) ?? "");
  const line = draft.lineTo(position);
  let length = line.length;
  while (length > 0 && /\w/.test(line[length - 1])) length--;
  const [before, word] = [line.slice(0, length), line.slice(length)];
  const start = { line: position.line, column: length + 1 };
  if (before.trimStart() === "#" && draft.contextAt({ ...start, column: length }) === "code") return PREPROCESSOR;
  if (draft.contextAt(position) !== "code" || /^\d/.test(word)) return [];
  const survey = new Survey(subject, draft, start);
  if (draft.directives.has(position.line)) return inDirective(before, survey);
  return inCode(draft, draft.countBefore(start) - 1, survey, before.endsWith(":"));
}
