import { type E2, E2Service, e2Manual, type FormatOptions, formatE2 } from "../../runtime/languages/e2/index";
import type { ApiSchema } from "../../runtime/protocol/index";

const files = new Map<string, string>();
let api: ApiSchema | undefined;
/** Undefined from a change until the next query. */
let current: E2Service | undefined;

function service(): E2Service {
  current ??= new E2Service({ paths: [...files.keys()], read: (path) => files.get(path), api });
  return current;
}

/** E2's language service runs in its own worker, so that it blocks neither typing nor the simulation. */
export const e2Service = {
  /** An undefined text removes the file. */
  update(changes: readonly [path: string, text: string | undefined][]): void {
    for (const [path, text] of changes) text === undefined ? files.delete(path) : files.set(path, text);
    if (changes.length > 0) current = undefined;
  },
  setApi(schema: ApiSchema | undefined): void {
    api = schema;
    current = undefined;
  },
  diagnostics: (path: string) => service().diagnostics(path),
  completions: (path: string, position: E2.Position) => service().completions(path, position),
  signatureHelp: (path: string, position: E2.Position) => service().signatureHelp(path, position),
  hover: (path: string, position: E2.Position) => service().hover(path, position),
  definition: (path: string, position: E2.Position) => service().definition(path, position),
  references: (path: string, position: E2.Position) => service().references(path, position),
  prepareRename: (path: string, position: E2.Position) => service().prepareRename(path, position),
  rename: (path: string, position: E2.Position, name: string) => service().rename(path, position, name),
  symbols: (path: string) => service().symbols(path),
  semanticTokens: (path: string, firstLine: number, lastLine: number) =>
    service()
      .semanticTokens(path)
      .filter(({ line }) => firstLine <= line && line <= lastLine),
  format: (text: string, options: FormatOptions) => formatE2(text, options),
  manual: e2Manual,
};
