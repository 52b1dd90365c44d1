import { isSceneName, isScriptName } from "../../runtime/text/index";
import type { MoveRequest } from "./project";

/** `a/b/` for `a/b/c.ts`, and nothing for `c.ts`. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

export const nameOf = (path: string): string => path.slice(folderOf(path).length);

/** `hover` for `a/hover.scene.json`. */
export const stemOf = (path: string): string => nameOf(path).split(".")[0];

/** `a` for `a/b/c.ts`, and `c.ts` for `c.ts`. */
export const topOf = (path: string): string => path.split("/")[0];

/** Whether `path` is the file `place`, or lies in the folder `place`. */
export const isWithin = (place: string, path: string): boolean => `${path}/`.startsWith(`${place}/`);

/** The path that a file has after a move, which need not concern it. */
export const movedPath = ({ from, to }: MoveRequest, path: string): string =>
  isWithin(from, path) ? to + path.slice(from.length) : path;

/** The first of `make("")`, `make("2")`, `make("3")`… that is not taken. */
export function firstUnusedName(make: (number: string) => string, isTaken: (name: string) => boolean): string {
  for (let n = 1; ; n++) {
    const name = make(n > 1 ? String(n) : "");
    if (!isTaken(name)) return name;
  }
}

/** The scene, or else the bench script, that a recording is named after. It lies in the recording's folder or below. */
export function recordedEntry(recording: string, paths: readonly string[]): string | undefined {
  const namesakes = paths
    .filter((path) => path.startsWith(folderOf(recording)) && stemOf(path) === stemOf(recording))
    .sort((a, b) => folderOf(a).length - folderOf(b).length);
  return namesakes.find(isSceneName) ?? namesakes.find(isScriptName);
}
