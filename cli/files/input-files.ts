/** Reads files, within a size limit. */
import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { decodeText, MAX_SCENE_BYTES, MAX_SCRIPT_BYTES } from "../../runtime/text/index";
import { withFileErrors } from "../terminal/exit";

/** Refuses anything but a regular file, since a pipe or a device may never end. The message gives `statedLimit`. */
export function readBytes(path: string, maxBytes: number, statedLimit = maxBytes): Uint8Array {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
  if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${statedLimit >> 20} MB`);
  return readFileSync(path);
}

/**
 * A file's first bytes, padded with zeros, or `undefined` for anything but a regular file. Throws `UsageError` if the
 * file is missing or unreadable.
 */
export const readStart = (path: string, length: number): Buffer | undefined =>
  withFileErrors(path, () => {
    if (!statSync(path).isFile()) return undefined;
    const [descriptor, start] = [openSync(path, "r"), Buffer.alloc(length)];
    try {
      readSync(descriptor, start);
      return start;
    } finally {
      closeSync(descriptor);
    }
  });

/**
 * `maxBytes` is a size in UTF-8. This rejects only files that are too large even as UTF-16; the runtime checks the
 * decoded text.
 */
export const readTextFile = (path: string, maxBytes: number): string =>
  decodeText(readBytes(path, 2 * maxBytes + 2, maxBytes));

/** Throws `UsageError`. */
export const readSceneFile = (path: string): string => withFileErrors(path, () => readTextFile(path, MAX_SCENE_BYTES));

/** Throws `UsageError`. */
export const readScriptFile = (path: string): string =>
  withFileErrors(path, () => readTextFile(path, MAX_SCRIPT_BYTES));
