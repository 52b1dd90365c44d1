/** The pure stages of loading a scene (parse, expand, check), and the tools that compare and edit scenes. */
export { MATERIAL_NAMES } from "../../engine/geometry/materials";
export { toAngles } from "../../engine/math/quat";
export { matchesPattern } from "../../engine/queries/name-pattern";
export { checkScene } from "./check";
export { diffScenes, type SceneDiff } from "./diff";
export type { Entity, FlatContents, Instance } from "./entities";
export { type ExpandedScene, expandScene } from "./expand";
export { defaultScene, parseScene } from "./parse";
export { isJsonObject, type Reference, referencesIn, schemaAt, valueAt } from "./references";
export { readVisualMesh } from "./resolve/visuals";
export type { JsonObject, JsonSchema } from "./schema/annotations";
export { annotatedSceneJsonSchema, sceneJsonSchema } from "./schema/json-schema";
export { isKind, KINDS, type Kind } from "./schema/kinds";
export type { Scene } from "./schema/scene";
export {
  commentsIn,
  parseSceneTree,
  propertyTextsAt,
  splice,
  type TextPath,
  withCommentsMoved,
  withoutValueAt,
  withPropertyTexts,
  withValueAt,
} from "./text-edits";
export { visualFileProblems } from "./visual-files";
