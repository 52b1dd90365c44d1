/** Finds the files that serve as prefabs by scanning scenes' text, so that it works for a scene that fails to load. */
import { parse } from "jsonc-parser";
import { type FileReader, folderOf, joinPath, pathFrom } from "./files";

/** The strings under `prefabs`. An unreadable file has none. */
function declaredPaths(scene: string, read: FileReader): string[] {
  try {
    const text = read(scene) ?? "";
    const prefabs: unknown[] = text.includes('"prefabs"') ? Object.values(parse(text)?.prefabs ?? {}) : [];
    return prefabs.filter((each) => typeof each === "string");
  } catch {
    // Loading the scene reports why the file cannot be read.
    return [];
  }
}

/** The paths of a scene's prefab files at any depth, whether or not they exist. All paths are those that `read` takes. */
export function prefabFilesOf(scene: string, read: FileReader): string[] {
  const reached = new Set([scene]);
  for (const file of reached)
    for (const path of declaredPaths(file, read)) reached.add(joinPath(pathFrom(folderOf(file), path)) || scene);
  return [...reached].slice(1);
}

/**
 * Leaves out each scene that another of them uses as a prefab. Such a file may name bodies that only its user has, and
 * then cannot run alone. Scenes that use each other stay, so that loading them reports the cycle.
 */
export function withoutPrefabFiles(scenes: readonly string[], prefabsOf: (scene: string) => string[]): string[] {
  const prefabs = new Map(scenes.map((scene) => [scene, new Set(prefabsOf(scene))]));
  const used = new Set(
    [...prefabs].flatMap(([user, files]) => [...files].filter((file) => !prefabs.get(file)?.has(user))),
  );
  return scenes.filter((scene) => !used.has(scene));
}
