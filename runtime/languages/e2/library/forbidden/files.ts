/** Files, as on a server that forbids them. No function raises an error, even under `@strict`. */
import { warnOnce } from "../core/errors";
import type { E2Array } from "../core/values";

function warnOfFiles(): void {
  warnOnce("Files are forbidden in Tickchip: none is read or written, and the file functions return default values.");
}

/**
 * Reads no file, returns 0, and logs one warning.
 * @e2 fileLoad(string): number
 * @e2 fileList(string): number
 * @forbidden
 */
export function forbiddenFileRead(): number {
  warnOfFiles();
  return 0;
}

/**
 * Writes no file, returns -1 as a failed write does, and logs one warning.
 * @e2 fileWrite(string, string): number
 * @e2 fileAppend(string, string): number
 * @forbidden
 */
export function forbiddenFileWrite(): number {
  warnOfFiles();
  return -1;
}

/**
 * Returns 0, and logs one warning.
 * @e2 fileCanLoad(): number
 * @e2 fileCanWrite(): number
 * @e2 fileCanList(): number
 * @e2 fileLoadQueued(): number
 * @e2 fileWriteQueued(): number
 * @e2 fileListQueued(): number
 * @e2 fileLoaded(): number
 * @e2 fileLoading(): number
 * @e2 fileLoadedList(): number
 * @e2 fileLoadingList(): number
 * @e2 fileStatus(): number
 * @e2 fileMaxSize(): number
 * @e2 fileClk(): number
 * @e2 fileClk(string): number
 * @e2 fileListClk(): number
 * @e2 fileListClk(string): number
 * @forbidden
 */
export function forbiddenFileNumber(): number {
  warnOfFiles();
  return 0;
}

/**
 * Returns an empty string, and logs one warning.
 * @e2 fileName(): string
 * @e2 fileRead(): string
 * @forbidden
 */
export function forbiddenFileText(): string {
  warnOfFiles();
  return "";
}

/**
 * Returns an empty array, and logs one warning.
 * @e2 fileReadList(): array
 * @forbidden
 */
export function forbiddenFileNames(): E2Array {
  warnOfFiles();
  return [undefined];
}

/**
 * Causes no run, and logs one warning.
 * @e2 runOnFile(number)
 * @e2 runOnList(number)
 * @forbidden
 */
export function forbiddenFileTrigger(): void {
  warnOfFiles();
}
