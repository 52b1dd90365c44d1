import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/javascript/register";
import "monaco-editor/languages/definitions/typescript/register";
import JsonWorker from "monaco-editor/languages/features/json/json.worker?worker";
import * as json from "monaco-editor/languages/features/json/register";
import * as typescript from "monaco-editor/languages/features/typescript/register";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { scriptTypes } from "../../runtime/index";
import { IGNORED_DIAGNOSTICS, SCRIPT_COMPILER_OPTIONS } from "../../runtime/languages/typescript/index";
import { E2_CONFIGURATION, E2_GRAMMAR, e2Colours } from "./e2-grammar";

const WORKERS: Record<string, new () => Worker> = {
  typescript: TypeScriptWorker,
  javascript: TypeScriptWorker,
  json: JsonWorker,
};

// Monaco finds its workers by itself only in a development server.
self.MonacoEnvironment = { getWorker: (_id, label) => new (WORKERS[label] ?? EditorWorker)() };

for (const language of [typescript.typescriptDefaults, typescript.javascriptDefaults]) {
  language.setCompilerOptions(SCRIPT_COMPILER_OPTIONS as typescript.CompilerOptions);
  language.setDiagnosticsOptions({ noSemanticValidation: false, diagnosticCodesToIgnore: IGNORED_DIAGNOSTICS });
  language.setEagerModelSync(true);
  language.addExtraLib(scriptTypes(), "file:///tickchip.d.ts");
}

monaco.languages.register({ id: "e2" });
monaco.languages.setLanguageConfiguration("e2", E2_CONFIGURATION);
monaco.languages.setMonarchTokensProvider("e2", E2_GRAMMAR);

export const uriOf = (path: string): monaco.Uri => monaco.Uri.file(`/project/${path}`);

export const pathOf = ({ path }: monaco.Uri): string => path.replace("/project/", "");

export function setSceneSchema(schema: object): void {
  json.jsonDefaults.setDiagnosticsOptions({
    validate: true,
    comments: "ignore",
    trailingCommas: "ignore",
    schemaValidation: "error",
    schemas: [{ uri: "file:///project/scene.schema.json", fileMatch: ["*.scene.json", "*.scene.jsonc"], schema }],
    // A scene's `$schema` names a file on disk, which the browser cannot fetch.
    schemaRequest: "ignore",
  });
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

// Monaco loads a grammar at its first use, so each is used once before the first file is shown.
await Promise.all(
  ["typescript", "javascript"].map(async (language) => {
    const model = monaco.editor.createModel("", language);
    await monaco.editor.colorize("", language, {});
    model.dispose();
  }),
);

export { monaco };
