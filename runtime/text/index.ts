export { decodeText, encodeLike, hasByteOrderMark } from "./encoding";
export { formatProblem, InputError, type Problem } from "./errors";
export {
  createFileReader,
  type FileReader,
  isE2Name,
  isInlineScript,
  isModelName,
  isModuleName,
  isRecordingName,
  isSceneName,
  isScriptName,
  joinPath,
  type Language,
  type ListingReader,
  languageOf,
  MAX_SCRIPT_BYTES,
  normaliseText,
} from "./files";
export { JsonDocument } from "./json-document";
export { DECIMAL } from "./numbers";
export { prefabFilesOf, withoutPrefabFiles } from "./prefab-files";
export {
  isProjectFile,
  isProjectPath,
  MAX_FOLDER_FILES,
  MAX_FOLDER_SIZE,
  MAX_MODEL_BYTES,
  MAX_SCENE_BYTES,
  maxFileBytes,
} from "./project-files";
export { enclosingScopes, resolveName, scopeOf } from "./scoped-names";
export { suggest } from "./suggestions";
export { validate } from "./validate";
