import { isProjectPath } from "../../runtime/text/index";
import { IMPORT_LIMIT_MESSAGE, isManifest, MAX_FILES } from "./archive";

/** The search of a dropped folder ends after this many files of any kind. */
const MAX_VISITED = 20 * MAX_FILES;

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
    else if (!/^(\.|node_modules$)/.test(entry.name)) yield* filesUnder(entry as FileSystemDirectoryEntry);
  }
}

/** The dropped files, and those in dropped folders, each named by its path. Call it during the `drop` event. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const dropped = Array.from(items, (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const files: File[] = [];
  for (const [entry, file] of dropped) {
    if (!entry?.isDirectory) {
      if (file) files.push(file);
      continue;
    }
    for await (const inner of filesUnder(entry as FileSystemDirectoryEntry)) {
      if (files.length >= MAX_VISITED) throw new Error(IMPORT_LIMIT_MESSAGE);
      const path = inner.fullPath.slice(1);
      const isRead = isProjectPath(path) || isManifest(path);
      files.push(new File(isRead ? [await new Promise<File>((done, fail) => inner.file(done, fail))] : [], path));
    }
  }
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
}
