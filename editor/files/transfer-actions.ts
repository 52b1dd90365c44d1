/** The actions that share, export and import files, and that open examples. */

import { isProjectPath, isRecordingName } from "../../runtime/text/index";
import { dependenciesOf } from "../project/dependencies";
import { EXAMPLE_FILES, type Example } from "../project/examples";
import { folderNameFor, folderOf, recordedEntry, stemOf } from "../project/paths";
import { createZip } from "../transfer/archive";
import type { ChosenFile } from "../transfer/chosen-file";
import { download } from "../transfer/download";
import { mayHoldMachine } from "../transfer/machines/client";
import { fromFragment, type SharedProject, toFragment } from "../transfer/share-link";
import type { Workbench } from "../workbench/workbench";
import { currentImport, MachineImport } from "./machine-import";
import { importProject } from "./project-import";
import { isSaveFile, openSave } from "./save-actions";

/** Everything that a share link could contain. `files` are those of the entry's folder, without recordings. */
export interface ShareableProject extends SharedProject {
  /** The files that the entry does not use. */
  readonly unused: readonly string[];
  /** The files that only the entry's visuals use. */
  readonly visualOnly: readonly string[];
  /** False if errors in the entry hide which files it uses. */
  readonly isComplete: boolean;
}

/** Uses the text in the editor, whether or not it loads. If the entry is a recording, its project is shared with it. */
export async function findShareable(workbench: Workbench): Promise<ShareableProject> {
  const all = workbench.workspace.filesIn(workbench.folder);
  const current = workbench.entry.value.slice(workbench.folder.length);
  if (!Object.hasOwn(all, current)) throw new Error(`${workbench.entry.value} no longer exists.`);
  const entry = (isRecordingName(current) && recordedEntry(current, Object.keys(all))) || current;
  const files = Object.fromEntries(Object.entries(all).filter(([path]) => path === entry || !isRecordingName(path)));
  const { used, visualOnly, isComplete } = dependenciesOf(entry, files);
  const unused = Object.keys(files).filter((path) => path !== entry && !used.has(path));
  const shareable = { entry, files, unused, visualOnly: [...visualOnly], isComplete };
  if (isRecordingName(current)) return entry === current ? shareable : { ...shareable, recording: all[current] };
  // If the entry never loaded, the worker still runs another project, whose recording must not be shared.
  if (workbench.running.value !== workbench.entry.value) return shareable;
  return { ...shareable, recording: await workbench.worker.call((service) => service.recording()) };
}

/** Throws if the content is too large for a share link. */
export const shareLinkTo = (shared: SharedProject): string => location.origin + location.pathname + toFragment(shared);

/**
 * Opens the share link in the page's address, in a new folder. Returns whether there was one. Throws if it is invalid.
 */
export async function openShareLink(workbench: Workbench): Promise<boolean> {
  const shared = fromFragment(location.hash);
  if (!shared) return false;
  const { entry, recording } = shared;
  const recordingPath = `${stemOf(entry)}.recording.json`;
  const hasRecording = recording !== undefined && isProjectPath(recordingPath);
  const files = hasRecording ? { [recordingPath]: recording, ...shared.files } : shared.files;
  const folder = workbench.workspace.addFolder(`shared-${folderNameFor(entry)}`, files, "link");
  history.replaceState(null, "", location.pathname + location.search);
  const opened = folder + (hasRecording ? recordingPath : entry);
  await workbench.open(opened);
  if (hasRecording && workbench.entry.value === opened)
    workbench.documents.tabs.value = [...new Set([...workbench.documents.tabs.value, folder + entry])];
  workbench.reportFor(opened, `The share link's files are in ${folder}, unsaved.`);
  return true;
}

export function exportFiles({ workspace, folder, entry: { value: entry } }: Workbench): void {
  download(`${folderNameFor(entry)}.zip`, createZip(workspace.filesIn(folder), entry.slice(folder.length)));
}

/** Downloads the unsaved files of every folder, for when they cannot be saved. */
export function exportUnsaved({ workspace, entry }: Workbench): void {
  const files = Object.fromEntries(workspace.unsaved.map((path) => [path, workspace.text(path) as string]));
  download("unsaved.zip", createZip(files, entry.value));
}

/** Imports a save, a robot, a dupe or a project. While an import's dialog asks for a choice, the files join that import. */
export async function importFiles(
  workbench: Workbench,
  choice: readonly ChosenFile[] | Promise<ChosenFile[]>,
): Promise<void> {
  const current = currentImport.value;
  if (current?.step.value.is === "choosing") return current.add(choice);
  try {
    workbench.report("Reading the files…");
    const chosen = await choice;
    if ((await mayHoldMachine(chosen)) && (await MachineImport.start(workbench, chosen))) return;
    current?.close();
    if (chosen.length === 1 && (await isSaveFile(chosen[0]))) await openSave(workbench, chosen[0]);
    else await importProject(workbench, chosen);
  } catch (error) {
    workbench.report(`Nothing was imported. ${(error as Error).message}`, false);
  }
}

/**
 * Opens the user's copy of an example, if this browser has one. With `fresh`, or in a folder on disk, it opens a new
 * copy of the original.
 */
export async function openExample(workbench: Workbench, { name, scene }: Example, fresh: boolean): Promise<void> {
  const { workspace } = workbench;
  if (!fresh && workspace.store.kind === "browser" && workspace.text(scene) !== undefined) return workbench.open(scene);
  const inside = (path: string): string => path.slice(name.length + 1);
  const originals = Object.entries(EXAMPLE_FILES).filter(([path]) => folderOf(path) === `${name}/`);
  const folder = workspace.addFolder(
    name,
    Object.fromEntries(originals.map(([path, text]) => [inside(path), text])),
    "example",
  );
  await workbench.open(folder + inside(scene));
}
