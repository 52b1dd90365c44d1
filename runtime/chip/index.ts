export { compileScript } from "./compile-check";
