/** Finds or creates the project with which a recording can continue live. */
import { isRecordingName, isSceneName } from "../../runtime/text/index";
import { folderOf, recordedEntry, stemOf } from "../project/paths";
import { filesOf, type RunningWorld } from "../status/running-world";
import type { Workspace } from "../workspace/workspace";

/** The scene or lone script that a running recording was made from, if the workspace has it. */
export function liveEntryOf({ entry, scene }: RunningWorld, workspace: Workspace): string | undefined {
  if (!isRecordingName(entry)) return undefined;
  // A scene in another folder would resolve the recording's paths to different files.
  const paths = workspace.paths.value.filter((path) => !isSceneName(path) || folderOf(path) === folderOf(entry));
  return recordedEntry(entry, paths) ?? paths.find((path) => isSceneName(path) && workspace.text(path) === scene);
}

/** Puts the files that a recording runs into a new folder, unsaved, and returns the scene's path. */
export function unpackRecording(world: RunningWorld, workspace: Workspace): string {
  const name = stemOf(world.entry);
  const scene = `${name}.scene.json`;
  return workspace.addFolder(name, { ...filesOf(world), [scene]: world.scene }) + scene;
}
