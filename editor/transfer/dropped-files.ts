/** The files of a drop or of a chosen folder. The name of a file from a folder is its path. */

import { isProjectPath } from "../../runtime/text/index";
import { isManifest } from "./archive";
import type { ChosenFile } from "./chosen-file";

/** The search of a folder ends after this many files of any kind. A pack of Garry's Mod's models has tens of thousands. */
export const MAX_CHOSEN_FILES = 100_000;
export const TOO_MANY_CHOSEN = `An import searches at most ${MAX_CHOSEN_FILES} files. Choose a smaller folder.`;

/** The number of files that are opened at once. The page handles other events between batches. */
const BATCH = 500;

const UNREAD = new Blob();

const isSkippedFolder = (name: string): boolean => /^(\.|node_modules$)/.test(name);

/** Any other file is listed without its content. */
const isRead = (path: string): boolean =>
  isProjectPath(path) || isManifest(path) || /\.(urdf|xacro|xml|txt|stl|obj|dae|mtl|phy)$/i.test(path);

const byName = (a: ChosenFile, b: ChosenFile): number => (a.name < b.name ? -1 : 1);

async function* entriesIn(folder: FileSystemDirectoryEntry): AsyncIterable<FileSystemEntry> {
  const reader = folder.createReader();
  // Each read returns only some of the entries.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return;
    yield* batch;
  }
}

/** Skips hidden folders and `node_modules`. */
async function* filesUnder(folder: FileSystemDirectoryEntry): AsyncIterable<FileSystemFileEntry> {
  for await (const entry of entriesIn(folder)) {
    if (entry.isFile) yield entry as FileSystemFileEntry;
    else if (!isSkippedFolder(entry.name)) yield* filesUnder(entry as FileSystemDirectoryEntry);
  }
}

async function fileAt(entry: FileSystemFileEntry): Promise<ChosenFile> {
  const name = entry.fullPath.slice(1);
  return { name, blob: isRead(name) ? await new Promise<File>((done, fail) => entry.file(done, fail)) : UNREAD };
}

/** The dropped files, and those in dropped folders. Call it during the `drop` event. */
export async function droppedFiles({ items }: DataTransfer): Promise<ChosenFile[]> {
  const dropped = Array.from(items, (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const [files, inFolders] = [[] as ChosenFile[], [] as FileSystemFileEntry[]];
  for (const [entry, file] of dropped) {
    if (!entry?.isDirectory) {
      if (file) files.push(file);
      continue;
    }
    for await (const inner of filesUnder(entry as FileSystemDirectoryEntry))
      if (inFolders.push(inner) > MAX_CHOSEN_FILES) throw new Error(TOO_MANY_CHOSEN);
  }
  for (let first = 0; first < inFolders.length; first += BATCH)
    files.push(...(await Promise.all(inFolders.slice(first, first + BATCH).map(fileAt))));
  return files.sort(byName);
}

async function filesOfFolder(all: readonly File[]): Promise<ChosenFile[]> {
  const files = all
    .map((file) => ({ name: file.webkitRelativePath, blob: isRead(file.webkitRelativePath) ? file : UNREAD }))
    .filter(({ name }) => !name.split("/").slice(1, -1).some(isSkippedFolder));
  if (files.length > MAX_CHOSEN_FILES) throw new Error(TOO_MANY_CHOSEN);
  return files.sort(byName);
}

/** Opens the browser's folder picker. `chosen` is not called if the user cancels. */
export function chooseFolder(chosen: (files: Promise<ChosenFile[]>) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  input.onchange = () => chosen(filesOfFolder([...(input.files ?? [])]));
  input.click();
}
