/** Reads and checks a scene or a save, before any world exists. */
import { toBase64 } from "@exodus/bytes/base64.js";
import type { FunctionTable } from "../chip/host-functions";
import { type Resumed, type ResumeOptions, SaveFile } from "../saves/save-file";
import { type CheckedScene, checkScene } from "../scene/check";
import { expandScene } from "../scene/expand";
import { parseScene } from "../scene/parse";
import { createFileReader, type FileReader } from "../text/files";
import type { SimulationOptions } from "./options";
import { capturingReader, Journal, type RecordingSetup } from "./recording";
import type { Replay } from "./replay";
import { checkSavedScene, filesIn, originOf, type SceneOrigin } from "./save";
import { checkSimulationLayer, type SimulationLayer } from "./save-schema";

const toText = (content: string | object): string => (typeof content === "string" ? content : JSON.stringify(content));

/** Reads the files that a scene needs in order to load, and copies them for saves and recordings. */
export const setupReader = ({ files }: SimulationOptions, origin: SceneOrigin): FileReader =>
  capturingReader(createFileReader(files), origin.files);

/** The part of a recording's setup that describes the game's code and the budget. */
export const gameSetupOf = (
  { api, budget }: SimulationOptions,
  functions: FunctionTable,
  replay?: Replay,
): Pick<RecordingSetup, "functions" | "api" | "budget"> => ({
  functions: Object.fromEntries(functions.signatures),
  api: api || replay?.recording.api ? functions.api.schema : undefined,
  budget,
});

/** A save that a new simulation continues from. */
export interface Resumption {
  readonly file: SaveFile;
  readonly saved: SimulationLayer;
  readonly resumed: Resumed;
  readonly warnings: readonly string[];
}

/** Everything that a simulation is made from, besides its empty `LiveScene`. */
export interface Start {
  readonly checked: CheckedScene;
  readonly origin: SceneOrigin;
  readonly options: SimulationOptions;
  readonly functions: FunctionTable;
  readonly journal: Journal;
  readonly replay?: Replay;
  readonly resumption?: Resumption;
}

export function startOfScene(
  scene: string | object,
  options: SimulationOptions,
  functions: FunctionTable,
  replay?: Replay,
): Start {
  const parsed = parseScene(scene, options.name ?? "scene");
  const origin: SceneOrigin = { text: toText(scene), isObject: typeof scene !== "string", files: {} };
  const set = structuredClone(options.set ?? {}) as Record<string, never>;
  const setup = { scene: origin.text, files: origin.files, set, ...gameSetupOf(options, functions, replay) };
  const journal = new Journal(options.record ? setup : undefined);
  const read = setupReader(options, origin);
  const checked = checkScene(expandScene(...parsed, read), read);
  return { checked, origin, options, functions, journal, replay };
}

export function startOfSave(
  bytes: unknown,
  given: SimulationOptions & ResumeOptions,
  functions: FunctionTable,
  replay?: Replay,
): Start {
  const file = new SaveFile(bytes, given);
  const saved = checkSimulationLayer(file.document);
  const checked = checkSavedScene(saved, file.document.file);
  const options = { ...given, files: given.files ?? filesIn(saved), budget: given.budget ?? saved.budget };
  const resumption = { file, saved, ...file.chooseLayer(saved, functions) };
  const origin = originOf(saved);
  const journal = new Journal(undefined);
  if (options.record && resumption.resumed === "portable") {
    const [scene, save] = [origin.edited?.scene ?? origin.text, toBase64(file.withoutExactLayer())];
    journal.setup = { scene, files: {}, set: {}, ...gameSetupOf(options, functions, replay), save };
  }
  return { checked, origin, options, functions, journal, replay, resumption };
}
