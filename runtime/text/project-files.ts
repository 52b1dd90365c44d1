/** The kinds of file that make up a project. */
import { isModelName, isRecordingName, isSceneName, isScriptName, joinPath, MAX_SCRIPT_BYTES } from "./files";

export const MAX_SCENE_BYTES = 16 << 20;
export const MAX_MODEL_BYTES = 16 << 20;

/** The limits of a folder that `tickchip edit` serves. The size is in characters. */
export const MAX_FOLDER_FILES = 5000;
export const MAX_FOLDER_SIZE = 128 << 20;

export const isProjectFile = (path: string): boolean =>
  [isSceneName, isScriptName, isModelName, isRecordingName].some((is) => is(path));

/** The size of the largest file that the editor opens or saves. */
export const maxFileBytes = (path: string): number =>
  isScriptName(path) ? MAX_SCRIPT_BYTES : isModelName(path) ? MAX_MODEL_BYTES : MAX_SCENE_BYTES;

/** Whether the editor may store a file at this path. The path must be normalised, of a known kind, and not hidden. */
export const isProjectPath = (path: string): boolean =>
  joinPath(path) === path &&
  isProjectFile(path) &&
  path.length <= 500 &&
  !/(^|\/)(\.|node_modules\/)|[\p{Cc}:*?"<>|]/u.test(path);
