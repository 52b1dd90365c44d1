import * as typescript from "monaco-editor/languages/features/typescript/register";
import { monaco } from "./monaco";

const LANGUAGES = [
  { id: "typescript", defaults: typescript.typescriptDefaults, getWorker: typescript.getTypeScriptWorker },
  { id: "javascript", defaults: typescript.javascriptDefaults, getWorker: typescript.getJavaScriptWorker },
];

type GetWorker = typeof typescript.getTypeScriptWorker;

/**
 * Monaco sets up a language after a lazy import. A request for the worker can overtake that import, and is then rejected
 * with a string.
 */
async function whenRegistered(getWorker: GetWorker): ReturnType<GetWorker> {
  try {
    return await getWorker();
  } catch (error) {
    if (typeof error !== "string") throw error;
    await new Promise((resolve) => setTimeout(resolve, 20));
    return whenRegistered(getWorker);
  }
}

let revision = 0;

/** Sends every module to each language's worker. Monaco itself sends a worker only the file that it is checking. */
export async function syncModules(): Promise<void> {
  for (const { id, getWorker } of LANGUAGES) {
    if (!monaco.editor.getModels().some((model) => model.getLanguageId() === id)) continue;
    const workerFor = await whenRegistered(getWorker);
    const modules = monaco.editor
      .getModels()
      .filter((model) => LANGUAGES.some(({ id }) => id === model.getLanguageId()));
    await workerFor(...modules.map(({ uri }) => uri));
  }
}

/** Checks every module again. Monaco checks a file when its own text changes, and not when a file that it imports does. */
export async function recheckModules(): Promise<void> {
  await syncModules();
  // Changing an extra library is the only way to make Monaco check all files without restarting its workers.
  for (const { defaults } of LANGUAGES) defaults.addExtraLib(`// ${++revision}`, "file:///revision.d.ts");
}
