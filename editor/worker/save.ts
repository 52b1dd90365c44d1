import { saveEdited } from "../../runtime/simulation/index";
import type { Files } from "../project/project";
import type { LiveRun } from "./live-run";

/**
 * A save opens as a recording that contains it, and the editor stores a recording of up to 16 MB. So a save leaves out
 * the visuals' files if they have more characters than this, which compress to about half that limit.
 */
const MAX_SAVED_VISUALS = 16 << 20;

/** The models and prefabs that the editor adds to a save, so that the save opens as a whole project. */
function savedModelsOf({ models, prefabs, visualModels }: LiveRun): Files {
  const size = Object.values(visualModels).reduce((sum, text) => sum + text.length, 0);
  return { ...(size <= MAX_SAVED_VISUALS && visualModels), ...models, ...prefabs };
}

/** Returns the reason instead if the save would exceed a limit. */
export function saveOf(live: LiveRun): Uint8Array | { readonly reason: string } {
  try {
    return saveEdited(live.sim, { scene: live.sceneText, models: savedModelsOf(live) });
  } catch (error) {
    if (error instanceof RangeError) return { reason: error.message };
    throw error;
  }
}
