export { API_HELP } from "../../generated/help";
export { IGNORED_DIAGNOSTICS, SCRIPT_COMPILER_OPTIONS } from "./compiler-options";
export { importCandidates, importsIn, isRelativeSpecifier } from "./imports";
export { stringLiteralsIn } from "./lexer";
