/** The status line, derived from what the world is running and what the editor holds. */
import { isRecordingName, isScriptName, type Problem } from "../../runtime/text/index";
import type { Objection } from "./code-gate";
import { editedFiles, type ReadText, type World } from "./running-world";

/** A button beside the status. */
export type Remedy = "insist" | "defaultScene" | "goLive" | "rewind";

export interface Status {
  readonly ok: boolean;
  readonly text: string;
  readonly remedy?: Remedy;
}

/** Why the files, as they are now, did not go into the world. */
export interface Refusal {
  readonly problems: readonly Problem[];
  readonly objections: readonly Objection[];
  /** Sends the same files again, past the objections. A reload that has really failed has none. */
  readonly insist?: () => Promise<void>;
}

export interface Facts {
  readonly entry: string;
  readonly world: World | undefined;
  readonly refusal: Refusal | undefined;
  /** Why the worker is gone, if it is. */
  readonly crash: string | undefined;
  /** The file in the code pane. */
  readonly shown: string | undefined;
  readonly read: ReadText;
}

const MAX_NAMED = 3;

function listOf(names: readonly string[]): string {
  const all = [...new Set(names)];
  const rest = all.length - MAX_NAMED;
  return all.slice(0, MAX_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

const sentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

const error = (text: string, remedy?: Remedy): Status => ({ ok: false, text, remedy });

/** What keeps the entry as a whole from running. */
function entryConcern({ entry, world, refusal, crash, read }: Facts): Status | undefined {
  const other = world && world.entry !== entry ? ` The world is still ${world.entry}.` : "";
  if (refusal?.problems.length) {
    const [{ file, line = 1, column = 1, message }] = refusal.problems;
    return error(`${file}:${line}:${column}: ${sentence(message)}${other}`);
  }
  if (crash) return error(`The simulation has crashed: ${crash}. Your code is safe; press Restart to try once more.`);
  if (entry && read(entry) === undefined) return error(`${entry} is no longer there.${other}`);
  if (entry && world?.entry !== entry) return { ok: true, text: `${entry} is not running yet.${other}` };
  return undefined;
}

function keptCode({ folder, chips }: World, refusal: Refusal | undefined): Status | undefined {
  const objections = refusal?.objections.filter(({ chip }) => chips.some((each) => each.chip === chip)) ?? [];
  if (objections.length === 0) return undefined;
  const [{ chip, path, line, message }] = objections;
  const others = new Set(objections.map((each) => `${each.path}:${each.line}`)).size - 1;
  const more = others ? ` ${others} more line${others === 1 ? " has" : "s have"} errors.` : "";
  const text = `${chip} keeps its old code. ${path.slice(folder.length)}:${line}: ${sentence(message)}${more}`;
  return error(text, refusal?.insist && "insist");
}

function stoppedChips({ chips }: World): Status | undefined {
  const stopped = chips.flatMap(({ chip, fault }) => (fault ? { chip, ...fault } : []));
  if (stopped.length === 0) return undefined;
  const [{ file, line, message }] = stopped;
  const subject = `${listOf(stopped.map(({ chip }) => chip))} ${stopped.length === 1 ? "has" : "have"}`;
  return error(`${subject} stopped. ${file}:${line}: ${sentence(message)}`);
}

function removedScript({ folder, chips }: World, read: ReadText): Status | undefined {
  for (const { chip, sources, fault } of chips) {
    const path = Object.keys(sources).find((each) => read(folder + each) === undefined);
    if (path && !fault) return error(`${chip} still runs ${path}, which is no longer there.`);
  }
  return undefined;
}

function pendingEdits(world: World, read: ReadText): Status | undefined {
  const { entry, folder, scene, chips, models } = world;
  const paths = [
    ...chips.flatMap((chip) => editedFiles(world, chip, read)),
    ...(isScriptName(entry) || read(entry) === scene ? [] : [entry.slice(folder.length)]),
    ...Object.keys(models).filter((path) => (read(folder + path) ?? models[path]) !== models[path]),
  ];
  return paths.length
    ? { ok: true, text: `The world has another version of ${listOf(paths)}. Ctrl+S reloads.` }
    : undefined;
}

function unusedScript({ folder, chips }: World, shown: string | undefined): Status | undefined {
  if (!shown || !isScriptName(shown) || shown.endsWith(".d.ts")) return undefined;
  if (chips.some(({ sources }) => Object.keys(sources).some((path) => folder + path === shown))) return undefined;
  return { ok: true, text: `No chip in this world runs ${shown}.`, remedy: "defaultScene" };
}

/** Several statuses as one. It offers the first remedy among them. */
export function joined(statuses: readonly (Status | undefined)[]): Status | undefined {
  const all = statuses.filter((each) => each !== undefined);
  if (all.length === 0) return undefined;
  return {
    ok: all.every(({ ok }) => ok),
    text: all.map(({ text }) => text).join(" "),
    remedy: all.find(({ remedy }) => remedy)?.remedy,
  };
}

/** Every way in which the world is not simply running the files in the editor. */
export function concernsOf(facts: Facts): Status | undefined {
  const { world, refusal, shown, read } = facts;
  const whole = entryConcern(facts);
  if (whole || !world) return whole;
  const kept = keptCode(world, refusal);
  const stopped = stoppedChips(world);
  if (isRecordingName(world.entry)) {
    const text = "This recording runs its own copy of the code and the scene.";
    return joined([kept, stopped, { ok: true, text, remedy: "goLive" }]);
  }
  const pending = kept ? undefined : pendingEdits(world, read);
  // A script that failed to compile may not have reached its imports, and an edit may have added one.
  const unused = kept || stopped ? undefined : unusedScript(world, shown);
  return joined([kept, stopped, removedScript(world, read), pending, unused]);
}
