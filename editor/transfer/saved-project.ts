import type { UnpackedSave } from "../../runtime/simulation/index";
import { isProjectPath } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { checkImportLimits } from "./archive";

/**
 * The project that a save opens as. Its entry is the recording that starts from the save. That recording has its own
 * copy of every file, so a file that a project cannot hold is left out. Throws if the project exceeds an import's limits.
 */
export function projectOfSave(
  { scene, files, recording }: UnpackedSave,
  name: string,
): { entry: string; files: Files } {
  const entry = `${name}.recording.json`;
  const all = Object.entries({ ...files, [`${name}.scene.json`]: scene, [entry]: recording });
  const kept = Object.fromEntries(all.filter(([path]) => isProjectPath(path)));
  checkImportLimits(kept, (path) => `The save's ${path}`);
  return { entry, files: kept };
}
