import { distance } from "fastest-levenshtein";
import { DEFAULT_QUOTA } from "../../../chip/quota";
import { FaultError } from "../../../sandbox/fault";
import { suggest } from "../../../text/suggestions";
import { compileMain, openUnit } from "../compiler/compile";
import type { Unit } from "../compiler/unit";
import { IncludeGraph } from "../project/include-graph";
import type { Place } from "../syntax/location";
import { libraryOverloads, spellOverload } from "./overloads";
import type { ProgramFile } from "./program-file";

export interface Diagnostic extends Place {
  readonly severity: "error" | "warning";
  readonly message: string;
}

const MAX_DIAGNOSTICS = 200;
const MAX_LISTED = 6;
const MAX_SLIPS = 2;

/** For a call that fits nothing: the overloads of its name, or the nearest name. */
function adviceOn(what: string, { library, functions }: Unit): string {
  const [, receiver, name] = /^(?:(\w+):)?(\w+)\(/.exec(what) ?? [];
  if (!name || name === "foreach") return "";
  const own = (functions.get(name) ?? []).filter((each) => each.receiver === receiver);
  const overloads = [
    ...own.map((each) => ({ ...each, parameters: each.parameters.map((type) => ({ type })), help: "" })),
    ...libraryOverloads(name, receiver),
  ].map(spellOverload);
  if (overloads.length)
    return ` It has ${overloads.slice(0, MAX_LISTED).join("; ")}${overloads.length > MAX_LISTED ? "; …" : "."}`;
  const isCallable = (each: string): boolean =>
    /^[a-z]\w*$/.test(each) &&
    [...library.lookup(each), ...(functions.get(each) ?? [])].some((found) => found.receiver === receiver);
  // Among so many names, one that is only somewhat like it is mere chance.
  const isNear = (each: string): boolean =>
    Math.abs(each.length - name.length) <= MAX_SLIPS && distance(each.toLowerCase(), name.toLowerCase()) <= MAX_SLIPS;
  const near = [...library.names, ...functions.keys()].filter(isNear).filter(isCallable);
  return near.length ? ` ${suggest(name, near)}` : "";
}

function* lacksOf(unit: Unit): Iterable<Diagnostic> {
  for (const [what, places] of [...unit.missing].slice(0, MAX_DIAGNOSTICS)) {
    const message = `Tickchip does not have ${what}.${adviceOn(what, unit)}`;
    for (const at of places) yield { ...at, severity: "error", message };
  }
}

/** Every use of what the library lacks, up to the first other mistake; that mistake; and the `#warning`s. */
export function diagnoseProgram({ entry, read }: Omit<ProgramFile, "file">): Diagnostic[] {
  let fuel = DEFAULT_QUOTA.load;
  const charge = (cost: number): void => {
    fuel -= cost;
    if (fuel < 0) throw new FaultError("fuel", "This script takes more fuel to compile than a chip has");
  };
  const stops: Diagnostic[] = [];
  let unit: Unit | undefined;
  try {
    unit = openUnit(entry, read(entry) ?? "", { read, charge, maxSize: DEFAULT_QUOTA.size });
    compileMain(unit, entry);
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    stops.push({ file: entry, line: 1, column: 1, ...error.location, severity: "error", message: error.message });
  }
  if (!unit) return stops;
  const warnings = [...unit.files.values()]
    .flatMap((file) => file.warnings)
    .map(({ at, message }): Diagnostic => ({ ...at, severity: "warning", message: message || "#warning" }));
  const lacks = [...lacksOf(unit)].sort((p, q) => p.line - q.line || p.column - q.column);
  return [...lacks.slice(0, MAX_DIAGNOSTICS), ...stops, ...warnings.slice(0, MAX_DIAGNOSTICS)];
}

/** Those of one file. The first error in what it includes is shown at that `#include`. */
export function diagnose(subject: ProgramFile): Diagnostic[] {
  const { file, entry, read } = subject;
  const { reached } = new IncludeGraph(read).follow(file, "");
  const all = diagnoseProgram(subject);
  const own = all.filter((each) => each.file === file);
  const told = new Set<number>();
  for (const each of all) {
    const line = reached.get(each.file);
    if (line === undefined || each.severity !== "error" || told.has(line)) continue;
    told.add(line);
    own.push({ ...each, file, line, column: 1, message: `${each.file}:${each.line}: ${each.message}` });
  }
  // A mistake in the includer may have kept the compiler from this file, whose syntax can still be checked.
  if (own.length === 0 && entry !== file && all.some(({ severity }) => severity === "error"))
    return syntaxErrorsOf(subject);
  return own;
}

/** The first syntax error in a file, if it has one. Names and types are not checked, since they may be its includer's. */
export function syntaxErrorsOf({ file, read }: ProgramFile): Diagnostic[] {
  try {
    openUnit(file, read(file) ?? "", { read, maxSize: DEFAULT_QUOTA.size });
    return [];
  } catch (error) {
    if (!(error instanceof FaultError)) throw error;
    const at = { file, line: 1, column: 1, ...error.location };
    return at.file === file ? [{ ...at, severity: "error", message: error.message }] : [];
  }
}
