import { type Dirent, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { type FileReader, isE2Name, isSceneName } from "../../runtime/text/index";
import { fingerprintOf } from "../files/file-watcher";
import { folderReader } from "../files/folder";

/** The search for scripts stops after this many files and folders, since a client may open a whole home folder. */
const MAX_ENTRIES = 20_000;

/** A folder with at most this many entries takes only a few milliseconds to compare with the disk. */
const MAX_SMALL_ENTRIES = 500;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A cached view of the E2 files and scenes under a folder. Paths are relative to the folder, and use `/`. */
export class DiskFolder {
  paths: readonly string[] = [];
  /** Whether `refresh` is quick enough to call before every request. */
  isSmall = true;
  readonly #readFromDisk: FileReader;
  readonly #files = new Map<string, { fingerprint: string; text: string | undefined }>();

  constructor(private readonly folder: string) {
    this.#readFromDisk = folderReader(folder);
    this.refresh();
  }

  /** Reads a file by the same rules as `tickchip run`, and throws the same errors. */
  read(path: string): string | undefined {
    const file = this.#files.get(path) ?? { fingerprint: this.#fingerprintOf(path), text: this.#readFromDisk(path) };
    this.#files.set(path, file);
    return file.text;
  }

  /** Compares the cache with the disk. Returns whether a file was added or removed, or has changed since it was read. */
  refresh(): boolean {
    const [oldPaths, oldSize] = [this.paths, this.#files.size];
    this.#search();
    for (const [path, { fingerprint }] of this.#files)
      if (fingerprint !== this.#fingerprintOf(path)) this.#files.delete(path);
    return this.#files.size !== oldSize || this.paths.join("\0") !== oldPaths.join("\0");
  }

  #fingerprintOf(path: string): string {
    return fingerprintOf(join(this.folder, path));
  }

  /** Searches breadth first, so that the limit cuts off the deepest folders. */
  #search(): void {
    const paths: string[] = [];
    const folders = [""];
    let count = 0;
    for (const folder of folders) {
      if (count > MAX_ENTRIES) break;
      for (const entry of entriesOf(join(this.folder, folder))) {
        count++;
        if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
        const path = posix.join(folder, entry.name);
        if (entry.isDirectory()) folders.push(path);
        else if (isE2Name(path) || isSceneName(path)) paths.push(path);
      }
    }
    this.paths = paths.sort();
    this.isSmall = count <= MAX_SMALL_ENTRIES;
  }
}
