import { z } from "zod";
import { portValue } from "../../engine/math/value-schemas";
import { type FunctionTable, type Outcome, outcomeSchema, signaturesSchema } from "../chip/host-functions";
import type { FileReader } from "../text/files";
import { JsonDocument } from "../text/json-document";
import { checkVersion, validate } from "../text/validate";
import { PHASES } from "./controllers";
import { pushSchema } from "./push";

/** Version 2 adds `dryRun` to outcomes. A recording with no dry run is written as version 1. */
const RECORDING_VERSION = 2;
export const MAX_RECORDING_BYTES = 128 << 20;

const tick = z.int().min(0);
/** When an input was applied: the number of completed ticks, and the phase if a controller applied it within a tick. */
const timestamp = { tick, during: z.enum(PHASES).optional() };
const files = z.record(z.string(), z.string());

const inputSchema = z.discriminatedUnion("do", [
  z.strictObject({ ...timestamp, do: z.literal("set"), signal: z.string(), value: portValue }),
  z.strictObject({ ...timestamp, do: z.literal("reload"), chip: z.string(), source: z.string(), files }),
  z.strictObject({
    ...timestamp,
    do: z.literal("add"),
    contents: z.union([z.string(), z.record(z.string(), z.unknown())]),
    files,
  }),
  z.strictObject({ ...timestamp, do: z.literal("remove"), name: z.string() }),
  z.strictObject({ ...timestamp, do: z.literal("push"), body: z.string(), push: pushSchema }),
]);

const recordingSchema = z.strictObject({
  format: z.literal("tickchip-recording"),
  version: z.literal([1, RECORDING_VERSION]),
  ticks: tick,
  hash: z.string(),
  scene: z.string(),
  files,
  set: z.record(z.string(), portValue),
  functions: signaturesSchema,
  inputs: z.array(inputSchema),
  outcomes: z.array(outcomeSchema),
});

/** A change made to a simulation from outside, with everything that a replay needs to repeat it. */
export type Input = z.output<typeof inputSchema>;
export type Recording = z.output<typeof recordingSchema>;
/** The arguments with which a simulation was created. */
export type RecordingSetup = Pick<Recording, "scene" | "files" | "set" | "functions">;

/** Throws `SceneError`. */
export function parseRecording(text: string, file: string): [Recording, JsonDocument] {
  const document = new JsonDocument(file, text, MAX_RECORDING_BYTES);
  if ((document.value as Partial<Recording> | null)?.version !== 1)
    checkVersion(document, "recording", RECORDING_VERSION);
  return [validate(document, recordingSchema), document];
}

/** Wraps a reader so that it copies each file that it reads into `into`. */
export function capturingReader(read: FileReader, into: Record<string, string>): FileReader {
  const capture = (path: string): string | undefined => {
    const text = read(path);
    if (text !== undefined) Object.defineProperty(into, path, { value: text, enumerable: true, writable: true });
    return text;
  };
  return Object.assign(capture, { list: read.list });
}

/** A node of an immutable linked list. A snapshot keeps the latest node, so a restore rewinds the journal too. */
export interface JournalEntry {
  readonly previous: JournalEntry | undefined;
  readonly input?: Input;
  readonly outcome?: Outcome;
  /** Data that `runtime/history/` keeps with the entry. Recordings leave it out. */
  readonly annotation?: object;
}

/**
 * The log of a simulation's inputs and of its host functions' outcomes. Recordings are written from it, and seeks
 * replay it. A journal with no `setup` logs nothing.
 */
export class Journal {
  last: JournalEntry | undefined;

  constructor(readonly setup: RecordingSetup | undefined) {}

  append(entry: Omit<JournalEntry, "previous">): void {
    if (this.setup) this.last = { ...entry, previous: this.last };
  }

  annotateLast(annotation: object): void {
    this.last &&= { ...this.last, annotation };
  }

  /** Oldest first. */
  entries(): JournalEntry[] {
    const entries: JournalEntry[] = [];
    for (let entry = this.last; entry; entry = entry.previous) entries.push(entry);
    return entries.reverse();
  }

  /** Wraps the functions so that the outcome of each call is logged. */
  recordingCalls(functions: FunctionTable): FunctionTable {
    const call: FunctionTable["call"] = (...args) => {
      const outcome = functions.call(...args);
      this.append({ outcome });
      return outcome;
    };
    return { signatures: functions.signatures, call };
  }

  serialize(setup: RecordingSetup, ticks: number, hash: string): string {
    const entries = this.entries();
    const recording: Recording = {
      format: "tickchip-recording",
      version: entries.some(({ outcome }) => outcome?.dryRun) ? RECORDING_VERSION : 1,
      ticks,
      hash,
      ...setup,
      inputs: entries.flatMap(({ input }) => input ?? []),
      outcomes: entries.flatMap(({ outcome }) => outcome ?? []),
    };
    return `${JSON.stringify(recording)}\n`;
  }
}
