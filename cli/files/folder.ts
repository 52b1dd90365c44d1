import { existsSync, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { withoutPlainText } from "../../runtime/languages/e2/index";
import {
  isE2Name,
  isModelName,
  isModuleName,
  isSceneName,
  type ListingReader,
  MAX_MODEL_BYTES,
  MAX_SCENE_BYTES,
  MAX_SCRIPT_BYTES,
  maxFileBytes,
} from "../../runtime/text/index";
import { describeSystemError, withFileErrors } from "../terminal/exit";
import { readTextFile } from "./input-files";
import { isInside, pathFrom } from "./paths";

export function readInside(folder: string, path: string, maxBytes: number): string {
  if (!isInside(folder, path)) throw new Error("it is a symbolic link that leads out of the project's folder");
  return readTextFile(path, maxBytes);
}

/** A scene, and so a prefab's file, may have any name that ends like this. */
export const isJsonName = (path: string): boolean => /\.jsonc?$/i.test(path);

/** Reads scripts, models and prefabs from inside a folder only. `onRead` is called with every path that is looked up. */
export function folderReader(folder: string, onRead?: (path: string) => void): ListingReader {
  const read = (name: string): string | undefined => {
    // File systems differ in Unicode normalisation: é may be one code point or two.
    const spellings = [name, name.normalize("NFC"), name.normalize("NFD")].map((spelling) => join(folder, spelling));
    const path = spellings.find((spelling) => existsSync(spelling));
    onRead?.(path ?? spellings[0]);
    if (path === undefined) return undefined;
    try {
      const maxBytes = isModelName(name) ? MAX_MODEL_BYTES : isJsonName(name) ? MAX_SCENE_BYTES : MAX_SCRIPT_BYTES;
      return readInside(folder, path, maxBytes);
    } catch (error) {
      throw new Error(describeSystemError(error));
    }
  };
  const namesIn = (parent: string): string[] => {
    try {
      return readdirSync(join(folder, parent)).map((name) => posix.join(parent, name));
    } catch {
      return [];
    }
  };
  /** The entries of every folder whose path equals `parent`, ignoring case. */
  const namesInAnyCase = (parent: string): string[] =>
    parent === "."
      ? namesIn(parent)
      : namesInAnyCase(posix.dirname(parent))
          .filter((path) => path.toLowerCase() === parent.toLowerCase())
          .flatMap(namesIn);
  const list = (near: string): string[] =>
    namesInAnyCase(posix.join(".", near, "..")).filter(
      isJsonName(near) ? isSceneName : ([isModelName, isE2Name].find((is) => is(near)) ?? isModuleName),
    );
  return Object.assign(read, { list });
}

/** The matching files under a folder, sorted. Skips hidden entries, `node_modules` and symbolic links to folders. */
export function* filesIn(folder: string, matches: (name: string) => boolean): Iterable<string> {
  const entries = withFileErrors(folder, () => readdirSync(folder, { withFileTypes: true }));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    if (entry.isDirectory()) yield* filesIn(join(folder, entry.name), matches);
    else if (matches(entry.name)) yield join(folder, entry.name);
  }
}

/**
 * Like `filesIn`, but with relative paths, and without `.txt` files that are not scripts. Files in `named` always count
 * as scripts.
 */
export function projectFilesIn(folder: string, matches: (name: string) => boolean, named?: Iterable<string>): string[] {
  const names = Array.from(filesIn(folder, matches), (path) => pathFrom(folder, path));
  const known = new Set(names);
  const read = (name: string): string | undefined =>
    known.has(name) ? readInside(folder, join(folder, name), maxFileBytes(name)) : undefined;
  return withoutPlainText(names, read, named);
}

/** Replaces each folder in `paths` with the matching files under it. */
export function expandPaths(paths: readonly string[], matches: (name: string) => boolean): string[] {
  const isFolder = (path: string): boolean => withFileErrors(path, () => statSync(path).isDirectory());
  const filesUnder = (folder: string): string[] => projectFilesIn(folder, matches).map((name) => join(folder, name));
  return [...new Set(paths.flatMap((path) => (isFolder(path) ? filesUnder(path) : [path])))];
}
