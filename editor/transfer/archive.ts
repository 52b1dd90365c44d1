/** Exports a project as a zip file, and imports files and zip files. */

import { strToU8, unzipSync, zipSync } from "fflate";
import { withoutPlainText } from "../../runtime/languages/e2/index";
import { decodeText, isProjectPath, joinPath, maxFileBytes } from "../../runtime/text/index";
import { stemOf, topFolderOf } from "../project/paths";
import type { Files } from "../project/project";
import { blobOf, type ChosenFile, isChosenZip, readBytes } from "./chosen-file";
import { chooseEntry, placeLooseFiles, stripCommonFolder } from "./import-layout";

const MAX_TOTAL_BYTES = 64 << 20;
const MAX_FILES = 1000;
const IMPORT_LIMIT_MESSAGE = `An import may have at most ${MAX_FILES} files and ${MAX_TOTAL_BYTES >> 20} MB.`;

/** The file in an export that names its entry: `{ version, entry }`. */
const MANIFEST = ".tickchip.json";
const MANIFEST_VERSION = 1;

export interface ImportResult {
  readonly files: Files;
  /** The file to run. */
  readonly entry?: string;
  /** The files that were left out because a project cannot contain them. Hidden files are not listed. */
  readonly skipped: readonly string[];
}

/** Throws if files that an import has produced exceed its limits. `describe` names a file in the message. */
export function checkImportLimits(files: Files, describe: (path: string) => string): void {
  let total = 0;
  for (const [path, text] of Object.entries(files)) {
    const { size } = new Blob([text]);
    if (size > maxFileBytes(path))
      throw new Error(`${describe(path)} would be larger than the limit of ${maxFileBytes(path) >> 20} MB.`);
    total += size;
  }
  if (Object.keys(files).length > MAX_FILES || total > MAX_TOTAL_BYTES) throw new Error(IMPORT_LIMIT_MESSAGE);
}

export function createZip(files: Files, entry: string): Uint8Array {
  const all = { ...files, [MANIFEST]: JSON.stringify({ version: MANIFEST_VERSION, entry }) };
  return zipSync(Object.fromEntries(Object.entries(all).map(([path, text]) => [path, strToU8(text)])));
}

/** Some Windows programs write a zip file's paths with backslashes. */
const pathInZip = (name: string): string => joinPath(name) ?? name;

/** An error whose message is ready for the user, unlike those of the zip library. */
class ImportError extends Error {}

/** Collects the project files of one import, within the limits. */
class ImportCollector {
  readonly files = new Map<string, string>();
  readonly skipped: string[] = [];
  #total = 0;
  #count = 0;

  constructor(private readonly excluded: ReadonlySet<string>) {}

  async add(file: ChosenFile): Promise<void> {
    if (!isChosenZip(file.name)) {
      if (this.#accept(file.name, blobOf(file).size)) this.files.set(file.name, decodeText(await readBytes(file)));
      return;
    }
    if (blobOf(file).size > MAX_TOTAL_BYTES)
      throw new ImportError(`${file.name} is larger than the limit of ${MAX_TOTAL_BYTES >> 20} MB.`);
    const zip = await readBytes(file);
    try {
      const inside = unzipSync(zip, {
        filter: ({ name, originalSize }) => !/[/\\]$/.test(name) && this.#accept(pathInZip(name), originalSize),
      });
      for (const [name, content] of Object.entries(inside)) this.files.set(pathInZip(name), decodeText(content));
    } catch (error) {
      if (error instanceof ImportError) throw error;
      throw new ImportError(
        `${file.name} is damaged, or is not a zip file that can be read (${(error as Error).message}).`,
      );
    }
  }

  /** Removes the manifest from the files, and returns the entry that it names. */
  takeEntry(): string | undefined {
    const path = [...this.files.keys()].find(isManifest);
    if (path === undefined) return undefined;
    const text = this.files.get(path) as string;
    for (const each of [...this.files.keys()].filter(isManifest)) this.files.delete(each);
    try {
      return path.slice(0, -MANIFEST.length) + JSON.parse(text).entry;
    } catch {
      return undefined;
    }
  }

  #accept(name: string, size: number): boolean {
    if (!(isProjectPath(name) || isManifest(name)) || this.files.has(name) || this.excluded.has(name)) {
      if (!/(^|\/)\.[^./]/.test(name)) this.skipped.push(name);
      return false;
    }
    this.#total += size;
    if (size > maxFileBytes(name))
      throw new ImportError(`${name} is larger than the limit of ${maxFileBytes(name) >> 20} MB.`);
    if (this.#total > MAX_TOTAL_BYTES || (!isManifest(name) && ++this.#count > MAX_FILES))
      throw new ImportError(IMPORT_LIMIT_MESSAGE);
    return true;
  }
}

/** In an export that was unzipped into a folder, the manifest is one level down. */
export const isManifest = (path: string): boolean => path === MANIFEST || path === `${topFolderOf(path)}/${MANIFEST}`;

/**
 * Reads a project from these files, and from any zip file among them. The name of a file from a dropped folder is its
 * path. The `excluded` paths are skipped. Throws if the import exceeds a limit or a file cannot be read.
 */
export async function readImport(
  chosen: readonly ChosenFile[],
  excluded: readonly string[] = [],
): Promise<ImportResult> {
  const collector = new ImportCollector(new Set(excluded));
  for (const file of chosen) await collector.add(file);
  const exported = collector.takeEntry();
  const paths = [...collector.files.keys()];
  const loose = chosen.map(({ name }) => name).filter((name) => !name.includes("/") && collector.files.has(name));
  // A `.txt` file that was exported or chosen individually is an E2 script. Any other may be a note.
  const kept = withoutPlainText(paths, (path) => collector.files.get(path), exported === undefined ? loose : paths);
  const found = Object.fromEntries(kept.map((path) => [path, collector.files.get(path) as string]));
  const files = stripCommonFolder(placeLooseFiles(found, loose));
  const named = [exported, exported?.replace(/^[^/]*\//, "")].find((path) => path && Object.hasOwn(files, path));
  return {
    files,
    entry: named ?? chooseEntry(files, stemOf(topFolderOf(chosen[0]?.name ?? ""))),
    skipped: [...collector.skipped, ...paths.filter((path) => !Object.hasOwn(found, path))],
  };
}
