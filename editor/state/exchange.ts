/** Work on its way to other people and from them: links, archives and examples. */
import {
  IncludeMap,
  isE2Name,
  isProjectPath,
  isRecordingName,
  isSceneName,
  isScriptName,
  readerFor,
} from "../../runtime/tooling";
import { download, readChosen, zipOf } from "../files/archive";
import { EXAMPLE_FILES, type Example } from "../files/examples";
import { folderOf, stemOf } from "../files/paths";
import type { Files } from "../files/project";
import { fromFragment, toFragment } from "../files/share";
import type { Workbench } from "./workbench";

const folderNameFor = (path: string): string => stemOf(path).replace(/[^\w-]/g, "_") || "project";

/** It carries the scene, the files that it uses, and a recording of the run so far. It throws if that is too much. */
export async function shareLink(bench: Workbench, withRecording: boolean): Promise<string> {
  const { entry, files } = bench.source;
  const recording = await bench.link.ask((service) => service.recording());
  // Other files in the folder are nobody else's business.
  const used = new Set([
    entry,
    ...(bench.player.readouts.value?.meters.flatMap(({ files }) => files) ?? []),
    ...Object.keys(JSON.parse(recording ?? "{}").files ?? {}),
  ]);
  const own = Object.fromEntries(Object.entries(files).filter(([path]) => used.has(path)));
  const { origin, pathname } = location;
  return (
    origin +
    pathname +
    toFragment({ entry, files: own, recording: withRecording && !isRecordingName(entry) ? recording : undefined })
  );
}

/** Opens the address's share link, if it has one, in a folder of its own. It tells whether it did, and throws for a bad link. */
export async function openLink(bench: Workbench): Promise<boolean> {
  const shared = fromFragment(location.hash);
  if (!shared) return false;
  const { entry, recording } = shared;
  const played = `${stemOf(entry)}.recording.json`;
  const files =
    recording === undefined || !isProjectPath(played) ? shared.files : { [played]: recording, ...shared.files };
  const folder = bench.workspace.adopt(`shared-${folderNameFor(entry)}`, files);
  history.replaceState(null, "", location.pathname + location.search);
  await bench.open(folder + (played in files ? played : entry));
  if (played in files) bench.documents.tabs.value = [...new Set([...bench.documents.tabs.value, folder + entry])];
  if (bench.status.value.ok)
    bench.report(`The link's files are in ${folder}, unsaved.${played in files ? " This is its recording." : ""}`);
  return true;
}

export function exportFiles({ workspace, folder, entry }: Workbench): void {
  download(`${folderNameFor(entry.value)}.zip`, zipOf(workspace.filesIn(folder)));
}

async function openIn(bench: Workbench, name: string, files: Files): Promise<string> {
  const folder = bench.workspace.adopt(name, files);
  const paths = Object.keys(files);
  const included = new IncludeMap(readerFor(files)).includedBy(paths.filter(isE2Name));
  const scripts = paths.filter(isScriptName);
  const script = scripts.find((path) => !included.has(path)) ?? scripts[0];
  const entry = paths.find(isSceneName) ?? paths.find(isRecordingName) ?? script;
  if (entry !== undefined) await bench.open(folder + entry);
  return folder;
}

export async function importFiles(bench: Workbench, chosen: readonly File[]): Promise<void> {
  try {
    const { files, skipped } = await readChosen(chosen);
    if (Object.keys(files).length === 0) throw new Error("There is no scene, script, model or recording among those.");
    const folder = await openIn(bench, folderNameFor(chosen[0].name), files);
    const [unsaved] = await bench.workspace.save(folder);
    if (unsaved) bench.report(unsaved, false);
    else if (bench.status.value.ok)
      bench.report(`Imported into ${folder}${skipped.length ? `, without ${skipped.slice(0, 3).join(", ")}` : ""}.`);
  } catch (error) {
    bench.report(`Nothing was imported. ${(error as Error).message}`, false);
  }
}

/** Opens the user's copy of an example, if this browser has one; with `fresh`, or in a folder on disk, a copy of the original. */
export async function openExample(bench: Workbench, { name, scene }: Example, fresh: boolean): Promise<void> {
  const { workspace } = bench;
  if (!fresh && workspace.store.kind === "browser" && workspace.text(scene) !== undefined) return bench.open(scene);
  const own = Object.entries(EXAMPLE_FILES).filter(([path]) => folderOf(path) === `${name}/`);
  await openIn(bench, name, Object.fromEntries(own.map(([path, text]) => [path.slice(name.length + 1), text])));
}
