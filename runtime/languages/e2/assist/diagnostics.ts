import { FaultError } from "../../../sandbox/fault";
import { DEFAULT_LOAD_FUEL, DEFAULT_MAX_SIZE } from "../../limits";
import { compileMain, parseUnit } from "../compiler/compile";
import { missingNameMessage } from "../compiler/missing-names";
import type { CompilationUnit } from "../compiler/unit";
import { IncludeGraph } from "../project/include-graph";
import type { Location } from "../syntax/location";
import type { ProgramFile } from "./program-file";

export interface Diagnostic extends Location {
  readonly severity: "error" | "warning";
  readonly message: string;
}

const MAX_DIAGNOSTICS = 200;

function* missingNameErrors(unit: CompilationUnit): Iterable<Diagnostic> {
  for (const [description, locations] of [...unit.missing].slice(0, MAX_DIAGNOSTICS)) {
    const message = missingNameMessage(description, unit);
    for (const at of locations) yield { ...at, severity: "error", message };
  }
}

/** Returns each use of a missing library name before the first other error, then that error, then the `#warning`s. */
export function diagnoseProgram({ entry, read, api }: Omit<ProgramFile, "file">): Diagnostic[] {
  let fuel = DEFAULT_LOAD_FUEL;
  const charge = (cost: number): void => {
    fuel -= cost;
    if (fuel < 0) throw new FaultError("fuel", "Compiling this script takes more fuel than a chip's load quota");
  };
  const errors: Diagnostic[] = [];
  let unit: CompilationUnit | undefined;
  try {
    unit = parseUnit(entry, read(entry) ?? "", { read, api, charge, maxSize: DEFAULT_MAX_SIZE });
    compileMain(unit, entry);
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    errors.push({ file: entry, line: 1, column: 1, ...error.location, severity: "error", message: error.message });
  }
  if (!unit) return errors;
  const warnings = [...unit.files.values()]
    .flatMap((file) => file.warnings)
    .map(({ at, message }): Diagnostic => ({ ...at, severity: "warning", message: message || "#warning" }));
  const missing = [...missingNameErrors(unit)].sort((p, q) => p.line - q.line || p.column - q.column);
  return [...missing.slice(0, MAX_DIAGNOSTICS), ...errors, ...warnings.slice(0, MAX_DIAGNOSTICS)];
}

/** The diagnostics of one file. The first error in an included file is reported at the `#include` that leads to it. */
export function diagnose(programFile: ProgramFile): Diagnostic[] {
  const { file, entry, read } = programFile;
  const { reached } = new IncludeGraph(read).follow(file, "");
  const all = diagnoseProgram(programFile);
  const own = all.filter((each) => each.file === file);
  const reportedLines = new Set<number>();
  for (const each of all) {
    const line = reached.get(each.file);
    if (line === undefined || each.severity !== "error" || reportedLines.has(line)) continue;
    reportedLines.add(line);
    own.push({ ...each, file, line, column: 1, message: `${each.file}:${each.line}: ${each.message}` });
  }
  // An error in the including file may have stopped the compiler before this file. Its syntax can still be checked.
  if (own.length === 0 && entry !== file && all.some(({ severity }) => severity === "error"))
    return syntaxErrorsOf(programFile);
  return own;
}

/**
 * The first syntax error in a file, if any. Names and types are not checked, since the including file may declare them.
 */
export function syntaxErrorsOf({ file, read, api }: ProgramFile): Diagnostic[] {
  try {
    parseUnit(file, read(file) ?? "", { read, api, maxSize: DEFAULT_MAX_SIZE });
    return [];
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    const at = { file, line: 1, column: 1, ...error.location };
    return at.file === file ? [{ ...at, severity: "error", message: error.message }] : [];
  }
}
