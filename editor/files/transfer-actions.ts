/** Work on its way to other people and from them: links, archives and examples. */
import { isProjectPath, isRecordingName } from "../../runtime/text/index";
import { dependenciesOf } from "../project/dependencies";
import { EXAMPLE_FILES, type Example } from "../project/examples";
import { folderOf, recordedEntry, stemOf, topOf } from "../project/paths";
import { download, readImport, zipOf } from "../transfer/archive";
import { fromFragment, type Shared, toFragment } from "../transfer/share-link";
import type { Workbench } from "../workbench/workbench";

const folderNameFor = (path: string): string => stemOf(path).replace(/[^\p{L}\p{N}_-]/gu, "_") || "project";

/** A few names, and the number of the rest. */
export const listOf = (names: readonly string[]): string =>
  names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");

/** All that a link could hold. `files` are those of the entry's folder, without recordings. */
export interface Shareable extends Shared {
  /** The files that the entry does not use. */
  readonly unused: readonly string[];
  /** False if the entry is too broken to tell which files it uses. */
  readonly isComplete: boolean;
}

/** Goes by the text in the editor, whether or not that loads. A recording that is the entry goes with its project. */
export async function findShareable(workbench: Workbench): Promise<Shareable> {
  const all = workbench.workspace.filesIn(workbench.folder);
  const current = workbench.entry.value.slice(workbench.folder.length);
  if (!Object.hasOwn(all, current)) throw new Error(`${workbench.entry.value} is no longer there.`);
  const entry = (isRecordingName(current) && recordedEntry(current, Object.keys(all))) || current;
  const files = Object.fromEntries(Object.entries(all).filter(([path]) => path === entry || !isRecordingName(path)));
  const { used, isComplete } = dependenciesOf(entry, files);
  const unused = Object.keys(files).filter((path) => path !== entry && !used.has(path));
  const shareable = { entry, files, unused, isComplete };
  if (isRecordingName(current)) return entry === current ? shareable : { ...shareable, recording: all[current] };
  // An entry that never loaded leaves another project's world in the worker.
  if (workbench.running.value !== workbench.entry.value) return shareable;
  return { ...shareable, recording: await workbench.worker.call((service) => service.recording()) };
}

/** Throws if the content is too large for a link. */
export const linkTo = (shared: Shared): string => location.origin + location.pathname + toFragment(shared);

/** Opens the address's share link, if it has one, in a folder of its own. It tells whether it did, and throws for a bad link. */
export async function openLink(workbench: Workbench): Promise<boolean> {
  const shared = fromFragment(location.hash);
  if (!shared) return false;
  const { entry, recording } = shared;
  const played = `${stemOf(entry)}.recording.json`;
  const plays = recording !== undefined && isProjectPath(played);
  const files = plays ? { [played]: recording, ...shared.files } : shared.files;
  const folder = workbench.workspace.adopt(`shared-${folderNameFor(entry)}`, files, "link");
  history.replaceState(null, "", location.pathname + location.search);
  await workbench.open(folder + (plays ? played : entry));
  if (plays) workbench.documents.tabs.value = [...new Set([...workbench.documents.tabs.value, folder + entry])];
  workbench.report(`The link's files are in ${folder}, unsaved.`);
  return true;
}

export function exportFiles({ workspace, folder, entry: { value: entry } }: Workbench): void {
  download(`${folderNameFor(entry)}.zip`, zipOf(workspace.filesIn(folder), entry.slice(folder.length)));
}

/** For when the unsaved files cannot be saved. They may lie in any folder. */
export function exportUnsaved({ workspace, entry }: Workbench): void {
  const files = Object.fromEntries(workspace.unsaved.map((path) => [path, workspace.text(path) as string]));
  download("unsaved.zip", zipOf(files, entry.value));
}

export async function importFiles(workbench: Workbench, choice: readonly File[] | Promise<File[]>): Promise<void> {
  try {
    const chosen = await choice;
    const { files, entry, skipped } = await readImport(chosen);
    if (Object.keys(files).length === 0)
      throw new Error(`There is no scene, script, model or recording among ${listOf(skipped) || "those"}.`);
    const isLoose = chosen.length > 1 && chosen.every(({ name }) => !/\/|\.zip$/i.test(name));
    const folder = workbench.workspace.adopt(folderNameFor((isLoose && entry) || topOf(chosen[0].name)), files);
    if (entry !== undefined) await workbench.open(folder + entry);
    const [unsaved] = await workbench.workspace.save(folder);
    if (unsaved) workbench.report(unsaved, false);
    else workbench.report(`Imported into ${folder}${skipped.length ? `, without ${listOf(skipped)}` : ""}.`);
  } catch (error) {
    workbench.report(`Nothing was imported. ${(error as Error).message}`, false);
  }
}

/** Opens the user's copy of an example, if this browser has one; with `fresh`, or in a folder on disk, a copy of the original. */
export async function openExample(workbench: Workbench, { name, scene }: Example, fresh: boolean): Promise<void> {
  const { workspace } = workbench;
  if (!fresh && workspace.store.kind === "browser" && workspace.text(scene) !== undefined) return workbench.open(scene);
  const inside = (path: string): string => path.slice(name.length + 1);
  const own = Object.entries(EXAMPLE_FILES).filter(([path]) => folderOf(path) === `${name}/`);
  const folder = workspace.adopt(name, Object.fromEntries(own.map(([path, text]) => [inside(path), text])), "example");
  await workbench.open(folder + inside(scene));
}
