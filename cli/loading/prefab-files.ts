import { basename, dirname, join, normalize } from "node:path";
import { MAX_SCENE_BYTES, prefabFilesOf, withoutPrefabFiles } from "../../runtime/text/index";
import { folderReader, isJsonName } from "../files/folder";
import { readTextFile } from "../files/input-files";

/** The paths of the files that a scene uses as prefabs, whether or not they exist. Any other kind of file has none. */
export function prefabPathsOf(file: string): string[] {
  if (!isJsonName(file)) return [];
  const [folder, name] = [dirname(file), basename(file)];
  const inFolder = folderReader(folder);
  const read = (path: string): string | undefined =>
    path === name ? readTextFile(file, MAX_SCENE_BYTES) : inFolder(path);
  return prefabFilesOf(name, read).map((path) => join(folder, path));
}

/** The files that another of them uses as a prefab, except those that the user has named. */
export function prefabFilesAmong(files: readonly string[], named: readonly string[]): Set<string> {
  const others = new Set(withoutPrefabFiles(files.map(normalize), prefabPathsOf));
  return new Set(files.filter((file) => !others.has(normalize(file)) && !named.includes(file)));
}
