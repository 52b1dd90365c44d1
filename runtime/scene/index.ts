/** What the editor's Build panel needs of scenes. */

export { MATERIAL_NAMES } from "../../engine/geometry/materials";
export { matchesPattern } from "../../engine/queries/name-pattern";
export { defaultScene, parseScene } from "./parse";
export { annotatedSceneJsonSchema, sceneJsonSchema } from "./schema/json-schema";
export { RAGDOLL_MEMBERS } from "./schema/skeleton";
export {
  commentsIn,
  parseSceneTree,
  splice,
  type TextPath,
  withCopyAt,
  withoutValueAt,
  withValueAt,
} from "./text-edits";
