export { type DisplayItem, displayList, type ScreenCamera, type ScreenContents } from "./display-list";
