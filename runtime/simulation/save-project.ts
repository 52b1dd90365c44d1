/** What the editor needs of saves, which it opens as a project with a recording that starts from the save. */
import { SaveFile } from "../saves/save-file";
import { internalsOf } from "./internals";
import { filesIn, type SceneOrigin } from "./save";
import { checkSimulationLayer } from "./save-schema";
import { Simulation } from "./simulation";

export interface UnpackedSave {
  /** The scene's text. */
  readonly scene: string;
  /** The scripts and models, by path. */
  readonly files: Readonly<Record<string, string>>;
  /** The text of a recording that starts from the save's portable layer, and has no inputs. */
  readonly recording: string;
}

/** `Simulation.save`, for a world that live edits have made to match another text of its scene. */
export function saveEdited(sim: Simulation, edited: SceneOrigin["edited"]): Uint8Array {
  const { origin } = internalsOf(sim);
  origin.edited = edited?.scene === origin.text ? undefined : edited;
  return sim.save();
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
