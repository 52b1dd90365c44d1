import { closeSync, openSync, readSync, statSync } from "node:fs";
import { isSave, MAX_SAVE_BYTES, SIGNATURE_BYTES } from "../../runtime/saves/index";
import { UsageError, withFileErrors } from "../terminal/exit";
import { readBytes } from "./input-files";

/** False for anything but a regular file. Throws `UsageError` if the file is missing or unreadable. */
export const isSaveFile = (path: string): boolean =>
  withFileErrors(path, () => {
    if (!statSync(path).isFile()) return false;
    const [descriptor, start] = [openSync(path, "r"), new Uint8Array(SIGNATURE_BYTES)];
    try {
      readSync(descriptor, start);
      return isSave(path, start);
    } finally {
      closeSync(descriptor);
    }
  });

export const readSaveFile = (path: string): Uint8Array => withFileErrors(path, () => readBytes(path, MAX_SAVE_BYTES));

/** For a command that cannot open a save. */
export function refuseSave(path: string): void {
  if (isSaveFile(path))
    throw new UsageError(
      `${path}: this is a save, which this command cannot open. Continue it with "tickchip run", or drop it on the editor's page`,
    );
}
