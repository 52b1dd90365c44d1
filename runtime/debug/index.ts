export { Debugger } from "./debugger";
export type * from "./messages";
