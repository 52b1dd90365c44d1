/** The editor's use of saves. The editor opens a save as a project, with a recording that starts from the save. */
import { SaveFile } from "../saves/save-file";
import { internalsOf } from "./internals";
import type { SimulationOptions } from "./options";
import { filesIn, type SceneOrigin } from "./save";
import { checkSimulationLayer } from "./save-schema";
import { Simulation } from "./simulation";

export interface UnpackedSave {
  /** The scene's text. */
  readonly scene: string;
  /** The scripts, models and prefabs, by path. */
  readonly files: Readonly<Record<string, string>>;
  /** The text of a recording that starts from the save's portable layer, and has no inputs. */
  readonly recording: string;
}

/** `Simulation.save`, for a world that live edits have made to match another text of its scene. */
export function saveEdited(sim: Simulation, edited: NonNullable<SceneOrigin["edited"]>): Uint8Array {
  const { origin } = internalsOf(sim);
  const hasSameFiles = Object.entries(edited.models).every(([path, text]) => origin.files[path] === text);
  origin.edited = edited.scene === origin.text && hasSameFiles ? undefined : edited;
  return sim.save();
}

/** The scripts, models and prefabs that a simulation's scene was built from, by path. */
export function initialFilesOf(sim: Simulation): Record<string, string> {
  const { files, edited } = internalsOf(sim).origin;
  return { ...files, ...edited?.models };
}

/** Undefined unless the exact layer opens and has a recording to continue, which a history needs. */
export async function resumeExactly(
  bytes: Uint8Array,
  options: Pick<SimulationOptions, "name" | "files">,
): Promise<Simulation | undefined> {
  const sim = await Simulation.resume(bytes, { ...options, trusted: true, record: true });
  if (sim.resumed === "exact" && internalsOf(sim).journal.setup) return sim;
  sim.dispose();
  return undefined;
}

/** The exact layer is never read. Throws `SceneError`. */
export async function unpackSave(bytes: Uint8Array, name: string): Promise<UnpackedSave> {
  const saved = checkSimulationLayer(new SaveFile(bytes, { name }).document);
  const sim = await Simulation.resume(bytes, { name, record: true });
  try {
    const { origin } = internalsOf(sim);
    return { scene: origin.edited?.scene ?? origin.text, files: filesIn(saved), recording: sim.recording() };
  } finally {
    sim.dispose();
  }
}
