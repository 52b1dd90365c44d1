import { isSave } from "../../runtime/saves/index";
import { summariseNames } from "../project/name-list";
import { folderNameFor, topFolderOf } from "../project/paths";
import { readImport } from "../transfer/archive";
import type { ChosenFile } from "../transfer/chosen-file";
import type { Workbench } from "../workbench/workbench";

function adviceFor(skipped: readonly string[], hasEntry: boolean): string {
  if (skipped.some((name) => isSave(name, new Uint8Array()))) return " Import a save by itself.";
  const hasParts = !hasEntry && skipped.some((name) => /\.(stl|dae|phy)$/i.test(name));
  return hasParts ? " Import meshes together with their URDF file, and .phy files together with their dupe." : "";
}

/** Imports scenes, scripts, models and recordings into a new folder. `excluded` lists the paths to leave out. */
export async function importProject(
  workbench: Workbench,
  chosen: readonly ChosenFile[],
  excluded: readonly string[] = [],
): Promise<void> {
  try {
    const { files, entry, skipped } = await readImport(chosen, excluded);
    const advice = adviceFor(skipped, entry !== undefined);
    if (Object.keys(files).length === 0)
      throw new Error(
        `There is no scene, script, model or recording among ${summariseNames(skipped) || "those files"}.${advice}`,
      );
    const isLoose = chosen.length > 1 && chosen.every(({ name }) => !/\/|\.zip$/i.test(name));
    const folder = workbench.workspace.addFolder(
      folderNameFor((isLoose && entry) || topFolderOf(chosen[0].name)),
      files,
    );
    if (entry !== undefined) await workbench.open(folder + entry);
    const [unsaved] = await workbench.workspace.save(folder);
    if (unsaved) workbench.report(unsaved, false);
    else
      workbench.reportFor(
        entry && folder + entry,
        `Imported into ${folder}${skipped.length ? `, without ${summariseNames(skipped)}` : ""}.${advice}`,
      );
  } catch (error) {
    workbench.report(`Nothing was imported. ${(error as Error).message}`, false);
  }
}
