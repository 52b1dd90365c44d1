import type { UnpackedSave } from "../../runtime/simulation/index";
import { isProjectPath, maxFileBytes } from "../../runtime/text/index";
import type { Files } from "../project/project";
import { IMPORT_LIMIT_MESSAGE, MAX_FILES, MAX_TOTAL_BYTES } from "./archive";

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
  const kept = all.filter(([path]) => isProjectPath(path));
  let total = 0;
  for (const [path, text] of kept) {
    const { size } = new Blob([text]);
    if (size > maxFileBytes(path))
      throw new Error(`The save's ${path} would be larger than the limit of ${maxFileBytes(path) >> 20} MB.`);
    total += size;
  }
  if (kept.length > MAX_FILES || total > MAX_TOTAL_BYTES) throw new Error(IMPORT_LIMIT_MESSAGE);
  return { entry, files: Object.fromEntries(kept) };
}
