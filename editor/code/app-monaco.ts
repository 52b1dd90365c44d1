/** Sets Monaco up for the app: its workers, the script API's types, and JSON for scenes. */
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import JsonWorker from "monaco-editor/languages/features/json/json.worker?worker";
import * as json from "monaco-editor/languages/features/json/register";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { scriptTypes } from "../../runtime/index";
import { monaco, setLibraries, uriOf } from "./monaco";

const WORKERS: Record<string, new () => Worker> = {
  typescript: TypeScriptWorker,
  javascript: TypeScriptWorker,
  json: JsonWorker,
};

// Monaco finds its workers by itself only in a development server.
self.MonacoEnvironment = { getWorker: (_id, label) => new (WORKERS[label] ?? EditorWorker)() };

setLibraries(scriptTypes());

export const modelAt = (path: string): monaco.editor.ITextModel | null => monaco.editor.getModel(uriOf(path));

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

// Monaco loads a grammar at its first use, so each is used once before the first file is shown.
await Promise.all(
  ["typescript", "javascript"].map(async (language) => {
    const model = monaco.editor.createModel("", language);
    await monaco.editor.colorize("", language, {});
    model.dispose();
  }),
);
