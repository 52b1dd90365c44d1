/** Finding or making the project with which a recording can go on live. */
import { isRecordingName, isSceneName } from "../../runtime/text/index";
import { folderOf, recordedEntry, stemOf } from "../project/paths";
import { filesOf, type World } from "../status/running-world";
import type { Workspace } from "../workspace/workspace";

/** The scene or the bench script that a running recording was made from, if the workspace has it. */
export function liveEntryOf({ entry, scene }: World, workspace: Workspace): string | undefined {
  if (!isRecordingName(entry)) return undefined;
  // A scene in another folder has other files under the recording's paths.
  const paths = workspace.paths.value.filter((path) => !isSceneName(path) || folderOf(path) === folderOf(entry));
  return recordedEntry(entry, paths) ?? paths.find((path) => isSceneName(path) && workspace.text(path) === scene);
}

/** Puts the files that a recording runs into a new folder, unsaved, and returns the scene's path. */
export function unpack(world: World, workspace: Workspace): string {
  const name = stemOf(world.entry);
  const scene = `${name}.scene.json`;
  return workspace.adopt(name, { ...filesOf(world), [scene]: world.scene }) + scene;
}
