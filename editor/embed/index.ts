/** The public API of "tickchip/editor". Later releases keep every name that is exported here. */

export { type MountedEditor, mountEditor } from "./mount";
export type { ChipHost, EditorOptions } from "./options";
