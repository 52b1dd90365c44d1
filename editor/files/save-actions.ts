/** The actions that download the running world as a save, and that open a save. */

import { checksumOf, isSave, MAX_SAVE_BYTES, SIGNATURE_BYTES } from "../../runtime/saves/index";
import { formatProblem } from "../../runtime/text/index";
import { folderNameFor } from "../project/paths";
import { storedSignal } from "../storage/preferences";
import { blobOf, type ChosenFile, readBytes } from "../transfer/chosen-file";
import { download } from "../transfer/download";
import { projectOfSave } from "../transfer/saved-project";
import type { Workbench } from "../workbench/workbench";

const MAX_OWN_SAVES = 200;

/**
 * The checksums of the saves that this browser has written, which are the only ones that the editor trusts. Each use
 * reads the storage again, since another tab may have added to the list.
 */
const ownSaves = () => storedSignal<string[]>("ownSaves", []);

export async function downloadSave(workbench: Workbench): Promise<void> {
  const entry = workbench.entry.value;
  // If the entry never loaded, the worker still runs another project.
  const isRunning = workbench.running.value === entry;
  const save = isRunning ? await workbench.worker.call(async (service) => service.save()) : undefined;
  if (!(save instanceof Uint8Array))
    return workbench.report(`Nothing was downloaded. ${save?.reason ?? `${entry} is not running.`}`, false);
  const [name, own] = [`${folderNameFor(entry)}.save`, ownSaves()];
  own.value = [...own.value, checksumOf(save)].slice(-MAX_OWN_SAVES);
  download(name, save);
  workbench.report(`Downloaded ${name}. To continue from it, import it or drop it on this page.`);
}

export const isSaveFile = async (file: ChosenFile): Promise<boolean> =>
  isSave(file.name, await readBytes(file, SIGNATURE_BYTES));

/** Unpacks a save into a new folder, and continues it. Throws if the save cannot be opened. */
export async function openSave(workbench: Workbench, file: ChosenFile): Promise<void> {
  if (blobOf(file).size > MAX_SAVE_BYTES)
    throw new Error(`${file.name} is larger than the limit of ${MAX_SAVE_BYTES >> 20} MB.`);
  const bytes = await readBytes(file);
  const unpacked = await workbench.worker.call(async (service) => service.unpackSave(bytes, file.name));
  if (!unpacked) throw new Error(`${file.name} crashed the simulation.`);
  if ("problems" in unpacked) throw new Error(formatProblem(unpacked.problems[0]));
  const name = folderNameFor(file.name);
  const { entry, files } = projectOfSave(unpacked, name);
  const folder = workbench.workspace.addFolder(name, files);
  await workbench.open(folder + entry, ownSaves().value.includes(checksumOf(bytes)) ? bytes : undefined);
  const [unsaved] = await workbench.workspace.save(folder);
  if (unsaved) workbench.report(unsaved, false);
  else workbench.reportFor(folder + entry, `Opened ${file.name} in ${folder}.`);
}
