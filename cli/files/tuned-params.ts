import { dirname, join } from "node:path";
import { type ChipFiles, type ParamValues, withParamInFiles } from "../../runtime/lab/index";
import { parseScene } from "../../runtime/scene/index";
import { isInlineScript } from "../../runtime/text/index";
import { withFileErrors } from "../terminal/exit";
import { folderReader } from "./folder";
import { readSceneFile } from "./input-files";
import { checkOutputs, rewriteText } from "./output-files";

/**
 * Writes an E2 param into its script where that is possible, and any other param into the scene. The files are read
 * again, so that an edit made during the search is kept. Returns the paths of the files that have changed.
 */
export function saveParams(scene: string, chips: ChipFiles, values: ParamValues): string[] {
  const read = folderReader(dirname(scene));
  const scripts = Object.values(chips).flatMap(({ files }) => files.filter((name) => !isInlineScript(name)));
  const pathOf = (name: string): string => (name === scene ? scene : join(dirname(scene), name));
  const before = {
    ...Object.fromEntries(scripts.map((name) => [name, withFileErrors(pathOf(name), () => read(name)) ?? ""])),
    [scene]: readSceneFile(scene),
  };
  parseScene(before[scene], scene);
  const after = Object.entries(values).reduce((files, pair) => withParamInFiles(files, scene, chips, pair), before);
  const changed = Object.keys(after).filter((name) => after[name] !== before[name]);
  // A read-only file must not leave the params half written.
  checkOutputs(changed.map(pathOf), []);
  for (const name of changed) rewriteText(pathOf(name), after[name]);
  return changed.map(pathOf);
}
