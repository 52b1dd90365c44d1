import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import { withoutPlainText } from "../../runtime/languages/e2/index";
import {
  isE2Name,
  isModelName,
  isModuleName,
  type ListingReader,
  MAX_MODEL_BYTES,
  MAX_SCRIPT_BYTES,
  maxFileBytes,
} from "../../runtime/text/index";
import { reasonFor, withFile } from "../terminal/exit";
import { readTextFile } from "./text-file";

/** Whether a path, with every link followed, is inside a folder. Both must exist. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(realpathSync(folder), realpathSync(path));
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

export function readInside(folder: string, path: string, maxBytes: number): string {
  if (!isInside(folder, path)) throw new Error("it is a link that leads out of the project's folder");
  return readTextFile(path, maxBytes);
}

/** Reads scripts and models from a folder and nowhere else. `onRead` hears of each file that it looks for. */
export function folderReader(folder: string, onRead?: (path: string) => void): ListingReader {
  const read = (name: string): string | undefined => {
    // One system stores é as one character, and another as two.
    const spellings = [name, name.normalize("NFC"), name.normalize("NFD")].map((spelling) => join(folder, spelling));
    const path = spellings.find((spelling) => existsSync(spelling));
    onRead?.(path ?? spellings[0]);
    if (path === undefined) return undefined;
    try {
      return readInside(folder, path, isModelName(name) ? MAX_MODEL_BYTES : MAX_SCRIPT_BYTES);
    } catch (error) {
      throw new Error(reasonFor(error));
    }
  };
  const namesIn = (parent: string): string[] => {
    try {
      return readdirSync(join(folder, parent)).map((name) => posix.join(parent, name));
    } catch {
      return [];
    }
  };
  /** All that is in each folder whose path is `parent` in any letter case. */
  const namesInAnyCase = (parent: string): string[] =>
    parent === "."
      ? namesIn(parent)
      : namesInAnyCase(posix.dirname(parent))
          .filter((path) => path.toLowerCase() === parent.toLowerCase())
          .flatMap(namesIn);
  const list = (near: string): string[] =>
    namesInAnyCase(posix.join(".", near, "..")).filter(
      isModelName(near) ? isModelName : isE2Name(near) ? isE2Name : isModuleName,
    );
  return Object.assign(read, { list });
}

/** The wanted files in a folder and below, in order. Hidden folders, `node_modules` and links to folders are passed over. */
export function* filesIn(folder: string, wanted: (name: string) => boolean): Iterable<string> {
  const entries = withFile(folder, () => readdirSync(folder, { withFileTypes: true }));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) yield* filesIn(join(folder, entry.name), wanted);
    else if (wanted(entry.name)) yield join(folder, entry.name);
  }
}

/** The same by their paths from the folder, and without the text files that are no scripts. Those `named` are scripts. */
export function projectFilesIn(folder: string, wanted: (name: string) => boolean, named?: Iterable<string>): string[] {
  const names = Array.from(filesIn(folder, wanted), (path) => relative(folder, path).replaceAll(sep, "/"));
  const known = new Set(names);
  const read = (name: string): string | undefined =>
    known.has(name) ? readInside(folder, join(folder, name), maxFileBytes(name)) : undefined;
  return withoutPlainText(names, read, named);
}

/** Each path that is a file, and the wanted files under each that is a folder. */
export function expandPaths(paths: readonly string[], wanted: (name: string) => boolean): string[] {
  const isFolder = (path: string): boolean => withFile(path, () => statSync(path).isDirectory());
  const under = (folder: string): string[] => projectFilesIn(folder, wanted).map((name) => join(folder, name));
  return [...new Set(paths.flatMap((path) => (isFolder(path) ? under(path) : [path])))];
}
