/** Makes a project of imported files: puts each where the others look for it, and chooses the one to run. */
import { isRecordingName, isSceneName, isScriptName } from "../../runtime/text/index";
import { dependenciesOf } from "../project/dependencies";
import { nameOf, stemOf, topOf } from "../project/paths";
import type { Files } from "../project/project";

const isEntryName = (path: string): boolean => isSceneName(path) || (isScriptName(path) && !path.endsWith(".d.ts"));

const survey = (files: Files) =>
  Object.keys(files)
    .filter(isEntryName)
    .map((path) => ({ path, needs: dependenciesOf(path, files) }));

const renamed = (files: Files, rename: (path: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [rename(path), text]));

/** A browser gives chosen files without their folders. This moves `pd.txt` to `lib/pd.txt` if another file asks for it there. */
export function withLooseFilesPlaced(files: Files, loose: readonly string[]): Files {
  if (loose.length === 0) return files;
  const entries = survey(files);
  const moves = new Map<string, string>();
  for (const name of loose) {
    if (entries.some(({ needs }) => needs.used.has(name))) continue;
    const [wanted] = entries
      .flatMap(({ path, needs }) => (path === name ? [] : needs.missing))
      .filter((path) => nameOf(path).toLowerCase() === name.toLowerCase() && ![...moves.values()].includes(path))
      .sort((a, b) => a.length - b.length);
    if (wanted !== undefined) moves.set(name, wanted);
  }
  if (moves.size === 0) return files;
  // A file that has moved looks for its own imports in its new folder.
  return withLooseFilesPlaced(
    renamed(files, (path) => moves.get(path) ?? path),
    loose.filter((name) => !moves.has(name)),
  );
}

/** Drops a folder that holds all the files, unless some `#include` names that folder. */
export function withoutWrapper(files: Files): Files {
  const paths = Object.keys(files);
  if (!paths.every((path) => path.startsWith(`${topOf(paths[0])}/`))) return files;
  const inner = renamed(files, (path) => path.slice(path.indexOf("/") + 1));
  const found = (each: Files): number => survey(each).reduce((sum, { needs }) => sum + needs.used.size, 0);
  return found(inner) < found(files) ? files : inner;
}

/** A scene, or else a recording, or else a script that no other file uses. `name` is the zip file's or the folder's. */
export function chooseEntry(files: Files, name: string): string | undefined {
  const paths = Object.keys(files);
  const depthOf = (path: string): number => path.split("/").length;
  // A browser numbers a download whose name is taken, as in `hover (1).zip`.
  const isNamesake = (path: string): boolean => stemOf(path) === name.replace(/ ?\(\d+\)$/, "");
  const best = (candidates: string[]): string | undefined =>
    candidates.find(isNamesake) ?? candidates.toSorted((a, b) => depthOf(a) - depthOf(b))[0];
  const world = best(paths.filter(isSceneName)) ?? best(paths.filter(isRecordingName));
  if (world !== undefined) return world;
  const scripts = survey(files).sort((a, b) => b.needs.used.size - a.needs.used.size);
  const mains = scripts.filter(({ path }) => !scripts.some(({ needs }) => needs.used.has(path)));
  const largest = mains.filter(({ needs }) => needs.used.size === mains[0].needs.used.size);
  return best(largest.map(({ path }) => path)) ?? scripts[0]?.path;
}
