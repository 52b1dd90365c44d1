import { normaliseText } from "../../../text/files";
import { quote } from "../../../text/suggestions";
import type { Analysis } from "../analysis/analysis";
import type { CallSite, NamedSymbol, Occurrence } from "../analysis/bindings";
import { userFunctions } from "../analysis/call-types";
import { KEYWORDS } from "../syntax/lexer";
import { type FileInScript, ProjectScripts } from "./project-scripts";
import { rangeAt } from "./ranges";
import { referencesAt } from "./references";
import type { Position, Range, Refusal, TextEdit } from "./results";

function renamableAt(
  { analysis, file }: FileInScript,
  position: Position,
): (Occurrence & { symbol: NamedSymbol }) | Refusal {
  const occurrence = analysis.bindings.occurrenceAt({ ...position, file });
  const symbol = occurrence?.symbol;
  if (!occurrence || !symbol) return { refusal: "Only the script's own variables and functions can be renamed" };
  if (symbol.kind === "variable" && symbol.declaration.role === "receiver")
    return { refusal: "A method's receiver is always named This" };
  return { ...occurrence, symbol };
}

export function prepareRenameAt(script: FileInScript, position: Position): (Range & { name: string }) | Refusal {
  const found = renamableAt(script, position);
  if ("refusal" in found) return found;
  const { start, end } = rangeAt(found.at, found.name.length);
  return { start, end, name: found.name };
}

function invalidNameReason({ kind }: NamedSymbol, name: string): string | undefined {
  if (KEYWORDS.has(name)) return `${quote(name)} is a keyword`;
  if ((kind === "variable" ? /^[A-Z]\w*$/ : /^[a-z]\w*$/).test(name)) return undefined;
  return `A ${kind}'s name must be a ${kind === "variable" ? "capital" : "lower-case"} letter followed by letters, digits or _`;
}

/** The lines on which a name could refer to a symbol. A local is visible only in its own block. */
function visibleLines(
  { sources, records }: Analysis,
  symbol: NamedSymbol,
  file: string,
): [first: number, last: number] {
  if (symbol.kind === "function" || symbol.variable.isGlobal) return [1, Infinity];
  const source = sources.get(file);
  if (file !== symbol.declaration.at.file || !source) return [1, 0];
  const { body } = records.blocks.find(({ scope }) => scope === symbol.scope) ?? {};
  const end = source.tokens[source.parser?.blocks.findLast((block) => block.body === body)?.end ?? -1];
  return [symbol.declaration.at.line, !end || end.kind === "end" || source.hasBraceError ? Infinity : end.at.line];
}

/** A call with an error could mean one of the script's functions, unless none of them has the call's receiver. */
const isLibraryCall = (analysis: Analysis, { node, receiver, callee }: CallSite): boolean =>
  Boolean(callee) || (receiver?.type !== "unknown" && userFunctions(analysis, node.name, receiver?.type).length === 0);

/** A rename must not miss a use. Returns the place of one that the checker could not resolve, and the reason. */
function unresolvedUse({ analysis, root }: FileInScript, symbol: NamedSymbol): string | undefined {
  const { name } = symbol;
  const word = new RegExp(`\\b${name}\\b`);
  const mayBeCalledByName = symbol.kind === "function" && analysis.records.callsByName.length > 0;
  for (const [file, source] of analysis.sources) {
    const [first, last] = visibleLines(analysis, symbol, file);
    const types = new Set(source.parser?.cursor.types);
    const uses: [line: number, reason: string][] = [];
    for (const [line, code] of source.inactive) if (word.test(code)) uses.push([line, "in an inactive #ifdef branch"]);
    for (const [index, token] of source.tokens.entries()) {
      const { kind, text, at } = token;
      if (text !== name || types.has(token) || source.parser?.cursor.roles.get(index) === "event") continue;
      const { symbol: meant, call } = analysis.bindings.occurrenceAt(at) ?? {};
      if (kind === "string") {
        if (mayBeCalledByName) uses.push([at.line, "as a string that a call by name may use"]);
      } else if (source.isBroken(at)) uses.push([at.line, "in code with a syntax error"]);
      else if (!meant && !(call && isLibraryCall(analysis, call)))
        uses.push([at.line, "where its meaning is not known"]);
    }
    const doubtful = source.doubtfulNames.get(name);
    if (doubtful) uses.push([doubtful, "in code with a syntax error"]);
    const use = uses.find(([line]) => first <= line && line <= last);
    if (use) return `${name} also appears at ${root}${file}:${use[0]}, ${use[1]}`;
  }
  return analysis.fatalError && `The script cannot be checked to its end: ${analysis.fatalError.message}`;
}

/** All edits are on one line each, and are in source order. */
function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const lines = normaliseText(text).split("\n");
  const pieces = new Map<number, { done: string; from: number }>();
  for (const { start, end, text: replacement } of edits) {
    const { done, from } = pieces.get(start.line) ?? { done: "", from: 0 };
    pieces.set(start.line, {
      done: done + lines[start.line - 1].slice(from, start.column - 1) + replacement,
      from: end.column - 1,
    });
  }
  for (const [line, { done, from }] of pieces) lines[line - 1] = done + lines[line - 1].slice(from);
  return lines.join("\n");
}

/** For each name in a script, what it stands for, in a form that does not depend on the names' spelling. */
function meaningsOf({ bindings, records }: Analysis): string {
  const ids = new Map<NamedSymbol, number>();
  const meanings = bindings.occurrences.map(
    ({ symbol }) => symbol && (ids.get(symbol) ?? ids.set(symbol, ids.size).size - 1),
  );
  return `${meanings} ${records.errors.length} ${records.calls.filter(({ callee }) => callee && "code" in callee).length}`;
}

/** Refuses unless every name in every affected script still stands for the same thing after the edits. */
export function renameAt(
  scripts: ProjectScripts,
  path: string,
  position: Position,
  name: string,
): { edits: TextEdit[] } | Refusal {
  const found = renamableAt(scripts.largestWith(path), position);
  if ("refusal" in found) return found;
  const { references, uses } = referencesAt(scripts, path, position);
  const refusal =
    invalidNameReason(found.symbol, name) ??
    uses.map(({ script, symbol }) => unresolvedUse(script, symbol)).find(Boolean);
  if (refusal) return { refusal };
  const edits = references.map(({ file, start, end }) => ({ file, start, end, text: name }));
  const { project } = scripts;
  const editedFiles = new Set(edits.map(({ file }) => file));
  const texts = new Map(
    Array.from(editedFiles, (file) => [
      file,
      applyEdits(
        project.read(file) ?? "",
        edits.filter((edit) => edit.file === file),
      ),
    ]),
  );
  const after = new ProjectScripts({ ...project, read: (file) => texts.get(file) ?? project.read(file) });
  const meaningsWith = (state: ProjectScripts, file: string): string =>
    Array.from(state.allWith(file), ({ analysis }) => meaningsOf(analysis)).join(";");
  const isSafe = [...editedFiles].every((file) => meaningsWith(scripts, file) === meaningsWith(after, file));
  return isSafe
    ? { edits }
    : { refusal: `Another ${found.symbol.kind} is named ${name}, and the rename would change what the script does` };
}
