/** What the editor's Build panel needs of scenes. */
export { splice, type TextPath, treeOf, withoutValueAt, withValueAt } from "./edit-text";
