import { isSave, MAX_SAVE_BYTES, SIGNATURE_BYTES } from "../../runtime/saves/index";
import { UsageError, withFileErrors } from "../terminal/exit";
import { readBytes, readStart } from "./input-files";

/** False for anything but a regular file. Throws `UsageError` if the file is missing or unreadable. */
export function isSaveFile(path: string): boolean {
  const start = readStart(path, SIGNATURE_BYTES);
  return start !== undefined && isSave(path, start);
}

export const readSaveFile = (path: string): Uint8Array => withFileErrors(path, () => readBytes(path, MAX_SAVE_BYTES));

/** For a command that cannot open a save. */
export function refuseSave(path: string): void {
  if (isSaveFile(path))
    throw new UsageError(
      `${path}: this is a save, which this command cannot open. Continue it with "tickchip run", or drop it on the editor's page`,
    );
}
