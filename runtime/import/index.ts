/** Converts URDF robots and AdvDupe2 dupes to scenes. */
export { type ImportOptions, type ImportResult, importFormatOf, importScene, MAX_IMPORT_BYTES } from "./import-scene";
export type { ImportFiles } from "./input/files";
