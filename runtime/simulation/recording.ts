import { fromBase64 } from "@exodus/bytes/base64.js";
import { z } from "zod";
import { portValue } from "../../engine/math/value-schemas";
import { apiSchemaSchema, checkTypes } from "../api/schema";
import { budgetSchema } from "../chip/embedding/options";
import { quota } from "../chip/entry/schema";
import { type FunctionTable, type Outcome, outcomeSchema, signaturesSchema } from "../chip/host-functions";
import type { FileReader } from "../text/files";
import { JsonDocument } from "../text/json-document";
import { checkVersion, validate } from "../text/validate";
import { PHASES } from "./controllers";
import { pushSchema } from "./push";

/**
 * Version 2 adds `dryRun` to outcomes. Version 3 adds `api`, `budget` and the inputs that control a chip. Version 4 adds
 * `save`. A recording is written in the lowest version that can hold it.
 */
const RECORDING_VERSION = 4;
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
  /** The fields are in the plain form. */
  z.strictObject({
    ...timestamp,
    do: z.literal("emit"),
    chip: z.string(),
    event: z.string(),
    fields: z.record(z.string(), z.unknown()),
  }),
  z.strictObject({ ...timestamp, do: z.literal(["pause", "resume"]), chip: z.string() }),
  z.strictObject({ ...timestamp, do: z.literal("setQuota"), chip: z.string(), quota }),
]);

function isBase64(text: string): boolean {
  try {
    fromBase64(text);
    return true;
  } catch {
    return false;
  }
}

const VERSION_3_INPUTS: readonly Input["do"][] = ["emit", "pause", "resume", "setQuota"];

const recordingSchema = z.strictObject({
  format: z.literal("tickchip-recording"),
  version: z.literal([1, 2, 3, RECORDING_VERSION]),
  ticks: tick,
  hash: z.string(),
  scene: z.string(),
  files,
  set: z.record(z.string(), portValue),
  functions: signaturesSchema,
  api: apiSchemaSchema.optional(),
  budget: budgetSchema.optional(),
  /** A save without its exact layer. The run starts from it, and not from `scene`. */
  save: z.string().refine(isBase64, "Expected base64 text.").optional(),
  inputs: z.array(inputSchema),
  outcomes: z.array(outcomeSchema),
});

/** A change made to a simulation from outside, with everything that a replay needs to repeat it. */
export type Input = z.output<typeof inputSchema>;
export type Recording = z.output<typeof recordingSchema>;
/** The arguments with which a simulation was created. */
export type RecordingSetup = Pick<Recording, "scene" | "files" | "set" | "functions" | "api" | "budget" | "save">;

/** The bytes of the save that a recording starts from, if it has one. */
export const savedStartOf = ({ save }: Recording): Uint8Array | undefined =>
  save === undefined ? undefined : fromBase64(save);

/** Throws `SceneError`. */
export function parseRecording(text: string, file: string): [Recording, JsonDocument] {
  const document = new JsonDocument(file, text, MAX_RECORDING_BYTES);
  const version = (document.value as Partial<Recording> | null)?.version;
  if (version !== 1 && version !== 2 && version !== 3) checkVersion(document, "recording", RECORDING_VERSION);
  const recording = validate(document, recordingSchema);
  if (recording.api) checkTypes(recording.api, document, ["api"]);
  return [recording, document];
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
  /** The number of outcomes in this entry and those before it. */
  readonly outcomeCount: number;
  /** Data that `runtime/history/` keeps with the entry. Recordings leave it out. */
  readonly annotation?: object;
}

/**
 * The log of a simulation's inputs and of its host functions' outcomes. Recordings are written from it, and seeks
 * replay it. A journal with no `setup` logs nothing.
 */
export class Journal {
  last: JournalEntry | undefined;
  /** Every outcome in order, including those that a restore has rewound. Undefined until `keepOutcomes`. */
  #keptOutcomes: Outcome[] | undefined;

  constructor(public setup: RecordingSetup | undefined) {}

  /** Makes this the journal from which a recording was written. */
  continueFrom({ scene, files, set, functions, api, budget, save, inputs, outcomes }: Recording): void {
    this.setup = { scene, files, set, functions, api, budget, save };
    this.last = undefined;
    for (const input of inputs) this.append({ input });
    for (const outcome of outcomes) this.append({ outcome });
  }

  append(entry: Omit<JournalEntry, "previous" | "outcomeCount">): void {
    if (this.setup)
      this.last = { ...entry, previous: this.last, outcomeCount: this.#outcomeCount + (entry.outcome ? 1 : 0) };
  }

  /** From now on, a call that is repeated after a restore gets its first outcome, and does not reach the embedder. */
  keepOutcomes(): void {
    this.#keptOutcomes ??= this.entries().flatMap(({ outcome }) => outcome ?? []);
  }

  /** Forgets the kept outcomes after `last`, since the run is about to differ. Returns a function that undoes this. */
  dropLaterOutcomes(): () => void {
    const [kept, count] = [this.#keptOutcomes ?? [], this.#outcomeCount];
    const dropped = kept.splice(count);
    return () => {
      kept.splice(count);
      for (const outcome of dropped) kept.push(outcome);
    };
  }

  /** Runs work that is no part of the simulation's history. Its calls reach the embedder, and leave no entry. */
  offRecord<T>(work: () => T): T {
    const [last, kept] = [this.last, this.#keptOutcomes];
    this.#keptOutcomes = undefined;
    try {
      return work();
    } finally {
      [this.last, this.#keptOutcomes] = [last, kept];
    }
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

  /** Wraps the functions so that the outcome of each call is logged. A `replay` must see each call that it answers. */
  recordingCalls(
    functions: FunctionTable,
    replay?: { readonly position: { readonly isLive: boolean } },
  ): FunctionTable {
    const logged = (call: () => Outcome): Outcome => {
      const kept = this.#keptOutcomes;
      const outcome = (replay?.position.isLive !== false && kept?.[this.#outcomeCount]) || call();
      if (kept) kept[this.#outcomeCount] = outcome;
      this.append({ outcome });
      return outcome;
    };
    return {
      signatures: functions.signatures,
      call: (...args) => logged(() => functions.call(...args)),
      api: { schema: functions.api.schema, call: (...args) => logged(() => functions.api.call(...args)) },
    };
  }

  serialize(setup: RecordingSetup, ticks: number, hash: string): string {
    const entries = this.entries();
    const needsVersion3 =
      setup.api || setup.budget || entries.some(({ input }) => input && VERSION_3_INPUTS.includes(input.do));
    const hasDryRuns = entries.some(({ outcome }) => outcome?.dryRun);
    const recording: Recording = {
      format: "tickchip-recording",
      version: setup.save ? 4 : needsVersion3 ? 3 : hasDryRuns ? 2 : 1,
      ticks,
      hash,
      ...setup,
      inputs: entries.flatMap(({ input }) => input ?? []),
      outcomes: entries.flatMap(({ outcome }) => outcome ?? []),
    };
    return `${JSON.stringify(recording)}\n`;
  }

  get #outcomeCount(): number {
    return this.last?.outcomeCount ?? 0;
  }
}
