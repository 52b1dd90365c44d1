/** What the editor's Build panel needs of scenes. */

export { MATERIAL_NAMES } from "../../engine/geometry/materials";
export { matchesPattern } from "../../engine/queries/name-pattern";
export { defaultScene, parseScene } from "./parse";
export { RAGDOLL_MEMBERS } from "./ragdoll";
export { sceneJsonSchema } from "./schema/scene";
export {
  commentsIn,
  parseSceneTree,
  splice,
  type TextPath,
  withCopyAt,
  withoutValueAt,
  withValueAt,
} from "./text-edits";
