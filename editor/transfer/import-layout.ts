/** Arranges imported files as a project: moves each to the path at which others refer to it, and chooses the entry. */
import { isRecordingName, isSceneName, isScriptName } from "../../runtime/text/index";
import { dependenciesOf, withoutPrefabs } from "../project/dependencies";
import { nameOf, stemOf, topFolderOf } from "../project/paths";
import type { Files } from "../project/project";

const isEntryName = (path: string): boolean => isSceneName(path) || (isScriptName(path) && !path.endsWith(".d.ts"));

const entriesWithDependencies = (files: Files) =>
  Object.keys(files)
    .filter(isEntryName)
    .map((path) => ({ path, dependencies: dependenciesOf(path, files) }));

const renamed = (files: Files, rename: (path: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [rename(path), text]));

/**
 * Restores the folder names that a browser's file picker drops.
 * For example, `pd.txt` moves to `lib/pd.txt` if another file refers to it by that path.
 */
export function placeLooseFiles(files: Files, loose: readonly string[]): Files {
  if (loose.length === 0) return files;
  const entries = entriesWithDependencies(files);
  const moves = new Map<string, string>();
  for (const name of loose) {
    if (entries.some(({ dependencies }) => dependencies.used.has(name))) continue;
    const [wanted] = entries
      .flatMap(({ path, dependencies }) => (path === name ? [] : dependencies.missing))
      .filter((path) => nameOf(path).toLowerCase() === name.toLowerCase() && ![...moves.values()].includes(path))
      .sort((a, b) => a.length - b.length);
    if (wanted !== undefined) moves.set(name, wanted);
  }
  if (moves.size === 0) return files;
  // A moved file resolves its own imports from its new folder, so more files may have to move.
  return placeLooseFiles(
    renamed(files, (path) => moves.get(path) ?? path),
    loose.filter((name) => !moves.has(name)),
  );
}

/** Strips a top folder that contains all the files, unless an `#include` names that folder. */
export function stripCommonFolder(files: Files): Files {
  const paths = Object.keys(files);
  if (!paths.every((path) => path.startsWith(`${topFolderOf(paths[0])}/`))) return files;
  const inner = renamed(files, (path) => path.slice(path.indexOf("/") + 1));
  const found = (each: Files): number =>
    entriesWithDependencies(each).reduce((sum, { dependencies }) => sum + dependencies.used.size, 0);
  return found(inner) < found(files) ? files : inner;
}

/**
 * Chooses a scene that is no other's prefab, or else a recording, or else a script that no other file uses.
 * `name` is the name of the imported zip file or folder.
 */
export function chooseEntry(files: Files, name: string): string | undefined {
  const paths = Object.keys(files);
  const depthOf = (path: string): number => path.split("/").length;
  // A browser numbers a download whose name is taken, as in `hover (1).zip`.
  const hasArchiveName = (path: string): boolean => stemOf(path) === name.replace(/ ?\(\d+\)$/, "");
  const best = (candidates: string[]): string | undefined =>
    candidates.find(hasArchiveName) ?? candidates.toSorted((a, b) => depthOf(a) - depthOf(b))[0];
  const world = best(withoutPrefabs(paths.filter(isSceneName), files)) ?? best(paths.filter(isRecordingName));
  if (world !== undefined) return world;
  const scripts = entriesWithDependencies(files).sort((a, b) => b.dependencies.used.size - a.dependencies.used.size);
  const mains = scripts.filter(({ path }) => !scripts.some(({ dependencies }) => dependencies.used.has(path)));
  const largest = mains.filter(({ dependencies }) => dependencies.used.size === mains[0].dependencies.used.size);
  return best(largest.map(({ path }) => path)) ?? scripts[0]?.path;
}
