/** Relative paths, with `/` as the separator on every system. */
import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

export const pathFrom = (folder: string, file: string): string => relative(folder, file).replaceAll(sep, "/");

/** A file's path from a folder. Undefined if the file is outside the folder. Symbolic links are not resolved. */
export function pathUnder(folder: string, file: string): string | undefined {
  const path = pathFrom(folder, file);
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}

/** Whether a path is inside a folder, after resolving symbolic links. Both must exist. */
export const isInside = (folder: string, path: string): boolean =>
  pathUnder(realpathSync(folder), realpathSync(path)) !== undefined;
