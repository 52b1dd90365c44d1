import * as typescript from "monaco-editor/languages/features/typescript/register";
import { IGNORED_DIAGNOSTICS } from "../../runtime/languages/typescript/index";
import type { LineMarker } from "../status/line-marker";
import { modelAt } from "./app-monaco";
import { syncModules } from "./module-sync";
import { uriOf } from "./monaco";

/** TypeScript's `DiagnosticCategory.Error`. */
const ERROR = 1;

async function errorsIn(path: string, program: readonly string[]): Promise<LineMarker[]> {
  const model = modelAt(path);
  if (!model) return [];
  const isJavaScript = model.getLanguageId() === "javascript";
  const workerFor = await (isJavaScript ? typescript.getJavaScriptWorker() : typescript.getTypeScriptWorker());
  const worker = await workerFor(...program.map(uriOf));
  const name = model.uri.toString();
  const found = await Promise.all([worker.getSyntacticDiagnostics(name), worker.getSemanticDiagnostics(name)]);
  if (model.isDisposed()) return [];
  return found
    .flat()
    .filter(({ category, code }) => category === ERROR && !IGNORED_DIAGNOSTICS.includes(code))
    .map(({ start = 0, messageText }) => ({
      path,
      line: model.getPositionAt(start).lineNumber,
      message: typeof messageText === "string" ? messageText : messageText.messageText,
    }));
}

/**
 * The errors that the editor underlines in these TypeScript and JavaScript files. Monaco's markers lag behind the
 * typing and cover only the file that is shown, so this asks the language service, which caches its answers.
 */
export async function typeErrorsIn(paths: readonly string[]): Promise<LineMarker[]> {
  await syncModules();
  return (await Promise.all(paths.map((path) => errorsIn(path, paths)))).flat();
}
