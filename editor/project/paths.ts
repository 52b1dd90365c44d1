import { isSceneName, isScriptName } from "../../runtime/text/index";
import type { MoveRequest } from "./project";

/** `a/b/` for `a/b/c.ts`, and the empty string for `c.ts`. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const nameOf = (path: string): string => path.slice(folderOf(path).length);

/** `hover` for `a/hover.scene.json`. */
export const stemOf = (path: string): string => nameOf(path).split(".")[0];

/** The stem of a path, as a name that is valid for a new folder or file. */
export const folderNameFor = (path: string): string => stemOf(path).replace(/[^\p{L}\p{N}_-]/gu, "_") || "project";

/** `a` for `a/b/c.ts`, and `c.ts` for `c.ts`. */
export const topFolderOf = (path: string): string => path.split("/")[0];

/** Whether `path` equals `parent`, or is inside the folder `parent`. */
export const isWithin = (parent: string, path: string): boolean => `${path}/`.startsWith(`${parent}/`);

/** A file's path after a move, which may not affect the file. */
export const movedPath = ({ from, to }: MoveRequest, path: string): string =>
  isWithin(from, path) ? to + path.slice(from.length) : path;

/** The first of `make("")`, `make("2")`, `make("3")`… that is not taken. */
export function firstUnusedName(make: (number: string) => string, isTaken: (name: string) => boolean): string {
  for (let n = 1; ; n++) {
    const name = make(n > 1 ? String(n) : "");
    if (!isTaken(name)) return name;
  }
}

/** The scene, or else the lone script, that has the recording's name and is in its folder or below. */
export function recordedEntry(recording: string, paths: readonly string[]): string | undefined {
  const sameName = paths
    .filter((path) => path.startsWith(folderOf(recording)) && stemOf(path) === stemOf(recording))
    .sort((a, b) => folderOf(a).length - folderOf(b).length);
  return sameName.find(isSceneName) ?? sameName.find(isScriptName);
}
