/** The files of a drop, with the contents of its zip files. A file is read only when an importer asks for it. */

import { unzipSync } from "fflate";
import { MAX_IMPORT_BYTES } from "../../../runtime/import/index";
import { joinPath } from "../../../runtime/text/index";
import { blobOf, type ChosenFile, isChosenZip } from "../chosen-file";
import { MAX_CHOSEN_FILES, TOO_MANY_CHOSEN } from "../dropped-files";

const MAX_ZIP_BYTES = 512 << 20;

/** The limit for the unpacked size of the files in one zip that are read to learn their format. */
const MAX_SNIFFED_BYTES = 256 << 20;

/** A file's format shows within this many bytes of its start. */
const HEAD_BYTES = 4096;

/** The largest mesh or `.phy` file that is read. An importer may refuse a smaller one. */
const MAX_FILE_BYTES = 4 * MAX_IMPORT_BYTES;

export interface ListedFile {
  readonly path: string;
  /** The file's first bytes. Empty unless the name leaves the format open. */
  readonly head: Uint8Array;
  /** Throws an `Error` whose message is a clause that gives the reason. */
  read(): Uint8Array;
}

/** A worker reads with `FileReaderSync`, which the page lacks. */
export type BlobReader = (blob: Blob) => Uint8Array;

const isHidden = (path: string): boolean => /(^|\/)(\.[^./]|__MACOSX\/)/.test(path);

const hasOpenFormat = (path: string): boolean => /\.(txt|xml)$/i.test(path);

function checkSize(size: number): void {
  if (size > MAX_FILE_BYTES) throw new Error(`it is larger than the limit of ${MAX_FILE_BYTES >> 20} MB`);
}

function filesInZip(zip: Uint8Array): ListedFile[] {
  const sizes = new Map<string, number>();
  let sniffed = 0;
  const unpacked = unzipSync(zip, {
    filter({ name, originalSize }) {
      if (/[/\\]$/.test(name)) return false;
      if (sizes.set(name, originalSize).size > MAX_CHOSEN_FILES) throw new Error("it has too many files");
      if (!hasOpenFormat(name) || originalSize > MAX_FILE_BYTES) return false;
      sniffed += originalSize;
      if (sniffed > MAX_SNIFFED_BYTES) throw new Error(`its text files exceed ${MAX_SNIFFED_BYTES >> 20} MB`);
      return true;
    },
  });
  const heads = new Map(Object.entries(unpacked).map(([name, bytes]) => [name, bytes.slice(0, HEAD_BYTES)]));
  return Array.from(sizes).flatMap(([name, size]): ListedFile | [] => {
    const path = joinPath(name);
    const read = (): Uint8Array => {
      checkSize(size);
      return unzipSync(zip, { filter: (each) => each.name === name })[name];
    };
    return path ? { path, head: heads.get(name) ?? new Uint8Array(), read } : [];
  });
}

function filesOf(file: ChosenFile, readBlob: BlobReader): ListedFile[] {
  const [path, blob] = [file.name, blobOf(file)];
  const read = (): Uint8Array => {
    checkSize(blob.size);
    return readBlob(blob);
  };
  if (isChosenZip(path) && blob.size > MAX_ZIP_BYTES)
    throw new Error(`${path} is larger than the limit of ${MAX_ZIP_BYTES >> 20} MB.`);
  try {
    if (isChosenZip(path)) return filesInZip(readBlob(blob));
    // A file that the user chose by itself is examined whatever its name is.
    const isSniffed = hasOpenFormat(path) || !path.includes("/");
    return [{ path, head: isSniffed ? readBlob(blob.slice(0, HEAD_BYTES)) : new Uint8Array(), read }];
  } catch (error) {
    if (!isChosenZip(path)) throw new Error(`${path} could not be read.`);
    throw new Error(`${path} is damaged, or is not a zip file that can be read (${(error as Error).message}).`);
  }
}

/** The name of a file from a folder is its path. Hidden files are left out. Throws if a file cannot be listed. */
export function listChosen(chosen: readonly ChosenFile[], readBlob: BlobReader): ListedFile[] {
  const files = chosen.flatMap((file) => filesOf(file, readBlob)).filter(({ path }) => !isHidden(path));
  if (files.length > MAX_CHOSEN_FILES) throw new Error(TOO_MANY_CHOSEN);
  return files;
}
