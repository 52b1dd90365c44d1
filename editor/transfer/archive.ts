/** Files on their way out of the browser, and into it. */
import { strToU8, unzipSync, zipSync } from "fflate";
import { withoutPlainText } from "../../runtime/languages/e2/index";
import { decodeText, isProjectPath, joinPath, maxFileBytes } from "../../runtime/text/index";
import { stemOf, topOf } from "../project/paths";
import type { Files } from "../project/project";
import { chooseEntry, withLooseFilesPlaced, withoutWrapper } from "./import-layout";

const MAX_TOTAL = 64 << 20;
export const MAX_FILES = 1000;
export const TOO_MUCH = `An import may have ${MAX_FILES} files and ${MAX_TOTAL >> 20} MB.`;

/** The file in an export that names its entry: `{ version, entry }`. */
const MANIFEST = ".tickchip.json";
const MANIFEST_VERSION = 1;

export interface Imported {
  readonly files: Files;
  /** The file to run. */
  readonly entry?: string;
  /** The files that are no part of a project. Hidden files are not listed. */
  readonly skipped: readonly string[];
}

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function zipOf(files: Files, entry: string): Uint8Array {
  const all = { ...files, [MANIFEST]: JSON.stringify({ version: MANIFEST_VERSION, entry }) };
  return zipSync(Object.fromEntries(Object.entries(all).map(([path, text]) => [path, strToU8(text)])));
}

/** Some Windows programs write a zip file's paths with backslashes. */
const pathInZip = (name: string): string => joinPath(name) ?? name;

class Refusal extends Error {}

/** Collects the project files of one import, within the limits. */
class Intake {
  readonly files = new Map<string, string>();
  readonly skipped: string[] = [];
  #total = 0;
  #count = 0;

  async add(file: File): Promise<void> {
    const bytes = async (): Promise<Uint8Array> =>
      new Uint8Array(
        await file.arrayBuffer().catch(() => {
          throw new Refusal(`${file.name} could not be read.`);
        }),
      );
    if (!/^[^/]*\.zip$/i.test(file.name)) {
      if (this.#admit(file.name, file.size)) this.files.set(file.name, decodeText(await bytes()));
      return;
    }
    if (file.size > MAX_TOTAL) throw new Refusal(`${file.name} is larger than the limit of ${MAX_TOTAL >> 20} MB.`);
    try {
      const inside = unzipSync(await bytes(), {
        filter: ({ name, originalSize }) => !/[/\\]$/.test(name) && this.#admit(pathInZip(name), originalSize),
      });
      for (const [name, content] of Object.entries(inside)) this.files.set(pathInZip(name), decodeText(content));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(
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

  #admit(name: string, size: number): boolean {
    if (!(isProjectPath(name) || isManifest(name)) || this.files.has(name)) {
      if (!/(^|\/)\.[^./]/.test(name)) this.skipped.push(name);
      return false;
    }
    this.#total += size;
    if (size > maxFileBytes(name))
      throw new Refusal(`${name} is larger than the limit of ${maxFileBytes(name) >> 20} MB.`);
    if (this.#total > MAX_TOTAL || (!isManifest(name) && ++this.#count > MAX_FILES)) throw new Refusal(TOO_MUCH);
    return true;
  }
}

/** An export that was unpacked has its manifest one folder down. */
export const isManifest = (path: string): boolean => path === MANIFEST || path === `${topOf(path)}/${MANIFEST}`;

/**
 * The project among these files, and in any zip file among them. A file from a dropped folder has its path as its name.
 * Throws past a limit, and for a file that cannot be read.
 */
export async function readImport(chosen: readonly File[]): Promise<Imported> {
  const intake = new Intake();
  for (const file of chosen) await intake.add(file);
  const exported = intake.takeEntry();
  const paths = [...intake.files.keys()];
  const loose = chosen.map(({ name }) => name).filter((name) => !name.includes("/") && intake.files.has(name));
  // A text file that was exported, or is chosen by itself, is meant as a script. Any other may be a note.
  const kept = withoutPlainText(paths, (path) => intake.files.get(path), exported === undefined ? loose : paths);
  const found = Object.fromEntries(kept.map((path) => [path, intake.files.get(path) as string]));
  const files = withoutWrapper(withLooseFilesPlaced(found, loose));
  const named = [exported, exported?.replace(/^[^/]*\//, "")].find((path) => path && Object.hasOwn(files, path));
  return {
    files,
    entry: named ?? chooseEntry(files, stemOf(topOf(chosen[0]?.name ?? ""))),
    skipped: [...intake.skipped, ...paths.filter((path) => !Object.hasOwn(found, path))],
  };
}
