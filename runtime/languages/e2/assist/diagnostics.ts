import { Analysis, type Script } from "../analysis/analysis";
import { manualOf } from "../analysis/manuals";
import { type TaggedWarning, warningsOf } from "../analysis/warnings";
import { hintFor, missingNameMessage } from "../compiler/missing-names";
import { comparePositions } from "../recovery/positions";
import { MAX_ERRORS } from "../recovery/source-file";
import type { Location, Warning } from "../syntax/location";
import type { FileInScript } from "./project-scripts";
import { rangeAt } from "./ranges";
import type { Diagnostic } from "./results";

/** The most warnings that are reported for one file. */
const MAX_WARNINGS = 200;

/** Each hint for a missing name searches the whole library. */
const MAX_HINTS = 20;

function checkErrorsOf({ records, unit }: Analysis): Warning[] {
  const hints = new Map<string, string>();
  return records.errors.map(({ at, message, isMissing, hint = "" }) => {
    if (!isMissing) return { at, message: `${message} ${hint}`.trim() };
    if (!hints.has(message) && hints.size < MAX_HINTS) hints.set(message, hintFor(message, unit));
    return { at, message: `${missingNameMessage(message, unit)} ${hints.get(message) ?? ""}`.trim() };
  });
}

/** The range is a token's first line, a word or the whole line of a directive, or else one character. */
function lengthAt({ sources }: Analysis, at: Location): number {
  const source = sources.get(at.file);
  const token = source?.tokenAt(at);
  if (token) return token.raw.includes("\n") ? token.raw.indexOf("\n") : token.raw.length;
  return /^(\s*[#@].*|\w+|.?)/.exec(source?.lines[at.line - 1]?.slice(at.column - 1) ?? "")?.[0].length ?? 0;
}

/** Errors come before warnings. Each kind is in the order of the files, and then in source order. */
function diagnosticsOf(analysis: Analysis): Diagnostic[] {
  const { sources, includeErrors, fatalError } = analysis;
  const ranks = new Map(Array.from(sources.keys(), (file, i) => [file, i]));
  const inOrder = ({ at: p }: Warning, { at: q }: Warning): number =>
    (ranks.get(p.file) ?? ranks.size) - (ranks.get(q.file) ?? ranks.size) || comparePositions(p, q);
  const syntaxErrors = [...sources.values()].flatMap(({ errors }) => errors);
  const errors = [
    ...syntaxErrors,
    ...includeErrors,
    ...checkErrorsOf(analysis),
    ...(fatalError ? [fatalError] : []),
  ].slice(0, MAX_ERRORS);
  const keyOf = ({ file, line, column }: Location): string => `${line}:${column}:${file}`;
  const errorPlaces = new Set(errors.map(({ at }) => keyOf(at)));
  const counts = new Map<string, number>();
  const warnings = warningsOf(analysis)
    .sort(inOrder)
    .filter(({ at, message }, i, all) => {
      if (all[i - 1]?.at === at && all[i - 1].message === message) return false;
      const count = counts.get(at.file) ?? 0;
      if (count >= MAX_WARNINGS || errorPlaces.has(keyOf(at))) return false;
      counts.set(at.file, count + 1);
      return true;
    });
  const toDiagnostic = (severity: Diagnostic["severity"], { at, message, tag }: TaggedWarning): Diagnostic => ({
    ...rangeAt(at, lengthAt(analysis, at)),
    severity,
    message,
    ...(tag && { tag }),
  });
  return [
    ...errors.sort(inOrder).map((each) => toDiagnostic("error", each)),
    ...warnings.map((each) => toDiagnostic("warning", each)),
  ];
}

/** The errors and warnings of a script and of all the files that it includes. */
export const diagnoseScript = (script: Script): Diagnostic[] => diagnosticsOf(new Analysis(script));

/** A remark about code that is correct, but that does less here than in Garry's Mod. */
export interface Note extends Location {
  readonly message: string;
}

/** One note for each function that a file calls and that is forbidden or has no effect, at the first call. */
function notesOf({ records }: Analysis): Note[] {
  const notes = new Map<string, Note>();
  for (const { node, callee, isReachable } of records.calls) {
    if (!isReachable || !callee || !("declaration" in callee)) continue;
    const { noEffect, forbidden, help } = manualOf(callee);
    const key = `${node.name} ${callee.declaration} ${node.at.file}`;
    if ((noEffect || forbidden) && !notes.has(key)) {
      const message = `${node.name} ${forbidden ? "is forbidden" : "has no effect"} in Tickchip. ${help}`;
      notes.set(key, { ...node.at, message });
    }
  }
  return [...notes.values()];
}

/** The result of `diagnoseScript`, together with the script's notes. */
export function diagnoseWithNotes(script: Script): { diagnostics: Diagnostic[]; notes: Note[] } {
  const analysis = new Analysis(script);
  return { diagnostics: diagnosticsOf(analysis), notes: notesOf(analysis) };
}

/** For each file that `file` includes at any depth, the first `#include` in `file` that leads to it. */
function includesLeadingFrom({ unit }: Analysis, file: string): Map<string, Location> {
  const reached = new Map<string, Location | undefined>([[file, undefined]]);
  for (const [includer, first] of reached) {
    const { includes = [], targets } = unit.files.get(includer) ?? {};
    for (const { path, at } of includes) {
      const target = targets?.get(path);
      if (target !== undefined && !reached.has(target)) reached.set(target, first ?? at);
    }
  }
  reached.delete(file);
  return reached as Map<string, Location>;
}

/** The diagnostics of one file. An `#include` shows the first error that it leads to, or else the first warning. */
export function diagnoseFile({ analysis, root, file }: FileInScript): Diagnostic[] {
  const includes = includesLeadingFrom(analysis, file);
  const start = { file, line: 1, column: 1 };
  const reported = new Set<Location>();
  const found = diagnosticsOf(analysis).flatMap((each): Diagnostic | [] => {
    if (each.file === file) return { ...each, file: root + file };
    // If a limit ended the parsing, the includes are not resolved.
    const at = analysis.unit.files.size === 0 ? start : includes.get(each.file);
    if (!at || reported.has(at)) return [];
    reported.add(at);
    const message = `${each.file}:${each.start.line}: ${each.message}`;
    return { ...rangeAt(at, lengthAt(analysis, at), root), severity: each.severity, message };
  });
  return found.sort(
    (p, q) => Number(q.severity === "error") - Number(p.severity === "error") || comparePositions(p.start, q.start),
  );
}
