/** What the editor's Build panel needs of scenes. */
export { commentsIn, splice, type TextPath, treeOf, withCopyAt, withoutValueAt, withValueAt } from "./edit-text";
export { RAGDOLL_MEMBERS } from "./ragdoll";
