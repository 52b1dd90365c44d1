import { E2Service } from "../../runtime/languages/e2/index";

export const serviceFor = (files, api) =>
  new E2Service({ paths: Object.keys(files), read: (path) => files[path], api });

/** The position of an offset in a text. */
export function positionAt(text, offset) {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: lines.at(-1).length + 1 };
}

/** Calls a method of the service with the cursor at the ‸ in the text, which is the file `path` among `others`. */
export function ask(method, marked, { others = {}, path = "a.e2", api, args = [] } = {}) {
  const service = serviceFor({ ...others, [path]: marked.replace("‸", "") }, api);
  return service[method](path, positionAt(marked, marked.indexOf("‸")), ...args);
}

/** The diagnostics of a text, each as `line:column severity message`. */
export const diagnosticsOf = (text, options) =>
  ask("diagnostics", text, options).map(
    ({ start, severity, message }) => `${start.line}:${start.column} ${severity} ${message}`,
  );
