/** Derives the status from the difference between the running world and the files in the editor. */
import { isRecordingName, isScriptName, type Problem } from "../../runtime/text/index";
import { summariseNames } from "../project/name-list";
import type { ChipDiagnostic } from "./code-gate";
import { editedFiles, type RunningWorld, type TextReader } from "./running-world";

/** A button beside the status. */
export type StatusAction = "runAnyway" | "defaultScene" | "continueRecording" | "rewind";

export interface Status {
  readonly ok: boolean;
  readonly text: string;
  readonly action?: StatusAction;
}

/** Why the current files were not applied to the world. */
export interface Rejection {
  readonly problems: readonly Problem[];
  readonly chipErrors: readonly ChipDiagnostic[];
  /** Sends the same files again, ignoring the chips' errors. Absent if the reload itself failed. */
  readonly runAnyway?: () => Promise<void>;
}

export interface StatusInputs {
  readonly entry: string;
  readonly world: RunningWorld | undefined;
  readonly rejection: Rejection | undefined;
  /** The reason for the worker's crash, if it has crashed. */
  readonly crash: string | undefined;
  /** The file in the code pane. */
  readonly shown: string | undefined;
  readonly read: TextReader;
}

const asSentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

const errorStatus = (text: string, action?: StatusAction): Status => ({ ok: false, text, action });

/** The reason that the entry as a whole is not running, if there is one. */
function entryStatus({ entry, world, rejection, crash, read }: StatusInputs): Status | undefined {
  const other = world && world.entry !== entry ? ` The simulation still runs ${world.entry}.` : "";
  if (rejection?.problems.length) {
    const [{ file, line = 1, column = 1, message }] = rejection.problems;
    return errorStatus(`${file}:${line}:${column}: ${asSentence(message)}${other}`);
  }
  if (crash) return errorStatus(`The simulation has crashed: ${crash}. Your code is safe; press Restart to try again.`);
  if (entry && read(entry) === undefined) return errorStatus(`${entry} no longer exists.${other}`);
  if (entry && world?.entry !== entry) return { ok: true, text: `${entry} is not running yet.${other}` };
  return undefined;
}

function keptCodeStatus({ folder, chips }: RunningWorld, rejection: Rejection | undefined): Status | undefined {
  const chipErrors = rejection?.chipErrors.filter(({ chip }) => chips.some((each) => each.chip === chip)) ?? [];
  if (chipErrors.length === 0) return undefined;
  const [{ chip, path, line, message }] = chipErrors;
  const others = new Set(chipErrors.map((each) => `${each.path}:${each.line}`)).size - 1;
  const more = others ? ` ${others} more line${others === 1 ? " has" : "s have"} errors.` : "";
  const text = `${chip} keeps its old code. ${path.slice(folder.length)}:${line}: ${asSentence(message)}${more}`;
  return errorStatus(text, rejection?.runAnyway && "runAnyway");
}

function stoppedChipsStatus({ chips }: RunningWorld): Status | undefined {
  const stopped = chips.flatMap(({ chip, fault }) => (fault ? { chip, ...fault } : []));
  if (stopped.length === 0) return undefined;
  const [{ file, line, message }] = stopped;
  const subject = `${summariseNames(stopped.map(({ chip }) => chip))} ${stopped.length === 1 ? "has" : "have"}`;
  return errorStatus(`${subject} stopped. ${file}:${line}: ${asSentence(message)}`);
}

function removedScriptStatus({ folder, chips }: RunningWorld, read: TextReader): Status | undefined {
  for (const { chip, sources, fault } of chips) {
    const path = Object.keys(sources).find((each) => read(folder + each) === undefined);
    if (path && !fault) return errorStatus(`${chip} still runs ${path}, which no longer exists.`);
  }
  return undefined;
}

function pendingEditsStatus(world: RunningWorld, read: TextReader): Status | undefined {
  const { entry, folder, scene, chips } = world;
  const built = { ...world.models, ...world.prefabs };
  const paths = [
    ...chips.flatMap((chip) => editedFiles(world, chip, read)),
    ...(isScriptName(entry) || read(entry) === scene ? [] : [entry.slice(folder.length)]),
    ...Object.keys(built).filter((path) => (read(folder + path) ?? built[path]) !== built[path]),
  ];
  return paths.length
    ? { ok: true, text: `The simulation runs a different version of ${summariseNames(paths)}. Ctrl+S reloads.` }
    : undefined;
}

function unusedScriptStatus({ folder, chips }: RunningWorld, shown: string | undefined): Status | undefined {
  if (!shown || !isScriptName(shown) || shown.endsWith(".d.ts")) return undefined;
  if (chips.some(({ sources }) => Object.keys(sources).some((path) => folder + path === shown))) return undefined;
  return { ok: true, text: `No chip in this world runs ${shown}.`, action: "defaultScene" };
}

/** Joins several statuses into one, with the first action that any of them offers. */
export function joinStatuses(statuses: readonly (Status | undefined)[]): Status | undefined {
  const all = statuses.filter((each) => each !== undefined);
  if (all.length === 0) return undefined;
  return {
    ok: all.every(({ ok }) => ok),
    text: all.map(({ text }) => text).join(" "),
    action: all.find(({ action }) => action)?.action,
  };
}

/** Describes every difference between the running world and the files in the editor. */
export function describeDifferences(inputs: StatusInputs): Status | undefined {
  const { world, rejection, shown, read } = inputs;
  const whole = entryStatus(inputs);
  if (whole || !world) return whole;
  const kept = keptCodeStatus(world, rejection);
  const stopped = stoppedChipsStatus(world);
  if (world.isReadOnly)
    return joinStatuses([stopped, { ok: true, text: "This recording calls a game's functions, so it is read-only." }]);
  if (isRecordingName(world.entry)) {
    const text = "This recording runs its own copy of the code and the scene.";
    return joinStatuses([kept, stopped, { ok: true, text, action: "continueRecording" }]);
  }
  const pending = kept ? undefined : pendingEditsStatus(world, read);
  // After a compile error the list of imports may be incomplete, so no script can be called unused.
  const unused = kept || stopped ? undefined : unusedScriptStatus(world, shown);
  return joinStatuses([kept, stopped, removedScriptStatus(world, read), pending, unused]);
}
