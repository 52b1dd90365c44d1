/** Monaco with the script languages and the themes. The app and the embedded editor each supply its workers. */
import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/javascript/register";
import "monaco-editor/languages/definitions/typescript/register";
import * as typescript from "monaco-editor/languages/features/typescript/register";
import { IGNORED_DIAGNOSTICS, SCRIPT_COMPILER_OPTIONS } from "../../runtime/languages/typescript/index";
import { E2_CONFIGURATION, E2_GRAMMAR, e2Colours } from "./e2-grammar";

const SCRIPT_LANGUAGES = [typescript.typescriptDefaults, typescript.javascriptDefaults];

for (const language of SCRIPT_LANGUAGES) {
  language.setCompilerOptions(SCRIPT_COMPILER_OPTIONS as typescript.CompilerOptions);
  language.setDiagnosticsOptions({ noSemanticValidation: false, diagnosticCodesToIgnore: IGNORED_DIAGNOSTICS });
  language.setEagerModelSync(true);
}

monaco.languages.register({ id: "e2" });
monaco.languages.setLanguageConfiguration("e2", E2_CONFIGURATION);
monaco.languages.setMonarchTokensProvider("e2", E2_GRAMMAR);

export const uriOf = (path: string): monaco.Uri => monaco.Uri.file(`/project/${path}`);

export const pathOf = ({ path }: monaco.Uri): string => path.replace("/project/", "");

/** Replaces the files that the type checker reads besides the models: the API's declarations, and modules by path. */
export function setLibraries(
  declarations: string,
  modules: Iterable<readonly [path: string, text: string]> = [],
): void {
  const libraries = [
    { filePath: "file:///tickchip.d.ts", content: declarations },
    ...Array.from(modules, ([path, content]) => ({ filePath: uriOf(path).toString(true), content })),
  ];
  for (const language of SCRIPT_LANGUAGES) language.setExtraLibs(libraries);
}

monaco.editor.defineTheme("tickchip-dark", {
  base: "vs-dark",
  inherit: true,
  rules: [{ token: "comment", foreground: "8f9db1" }, ...e2Colours("dark")],
  colors: { "editor.background": "#12161d", "editor.lineHighlightBackground": "#1a202a" },
});

monaco.editor.defineTheme("tickchip-light", {
  base: "vs",
  inherit: true,
  rules: [{ token: "comment", foreground: "5f6f82" }, ...e2Colours("light")],
  colors: { "editor.background": "#ffffff", "editor.lineHighlightBackground": "#f3f6fa" },
});

export const setTheme = (theme: "dark" | "light"): void => monaco.editor.setTheme(`tickchip-${theme}`);

export { monaco };
