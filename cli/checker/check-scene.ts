/** Finds the problems of a scene, of its prefabs and of its scripts. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expandScene, parseScene, visualFileProblems } from "../../runtime/scene/index";
import { joinPath, languageOf, type Problem } from "../../runtime/text/index";
import { folderReader } from "../files/folder";
import { readSceneFile } from "../files/input-files";
import { openFile } from "../loading/open-file";
import { prefabPathsOf } from "../loading/prefab-files";
import { variationsFor } from "../loading/variations";
import { checkScript, scriptAt } from "./check-script";
import type { Diagnostics } from "./diagnostics";

/** Loads the scene, because a chip's ports are known only after its top-level code has run. No tick is simulated. */
export async function checkScene(file: string, diagnostics: Diagnostics): Promise<void> {
  diagnostics.add(file);
  for (const prefab of prefabPathsOf(file).filter((path) => existsSync(path))) {
    diagnostics.add(prefab);
    diagnostics.addDependency(file, prefab, {});
  }
  (await openFile(file)).sim.dispose();
  // The first variation has every varied setting, so it shows a misspelt one.
  const [variation] = variationsFor(file, {});
  if (variation?.label) (await openFile(file, { scene: variation.text })).sim.dispose();
  const folder = dirname(file);
  const { contents } = expandScene(...parseScene(readSceneFile(file), file), folderReader(folder));
  for (const problem of visualFileProblems(contents, folderReader(folder))) diagnostics.add(problem.file, problem);
  const seen = new Set<string>();
  for (const { name, entry, location, folder: inlineFolder = "" } of contents.chips) {
    const { script, source, language: declaredLanguage } = entry;
    const key = script ?? inlineFolder + source;
    if (seen.has(key)) continue;
    seen.add(key);
    const language = declaredLanguage ?? languageOf(script ?? "");
    if (script === undefined) {
      const inScene = (message: string): Problem => location.child("source").problem(message);
      // The type checker would take a "/" in the chip's name for a folder.
      const inlineName = `${inlineFolder}<${name.replaceAll("/", "_")}>`;
      await checkScript({ name: inlineName, source: source as string, language, folder }, diagnostics, inScene);
      continue;
    }
    const path = joinPath(script) as string;
    const position = location.child("script").position();
    diagnostics.addDependency(position.file, join(folder, path), position);
    await checkScript(scriptAt(join(folder, path), { folder, script: path }, language), diagnostics);
  }
}
