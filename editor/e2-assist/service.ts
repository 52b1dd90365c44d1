import {
  completionsAt,
  diagnose,
  e2Manual,
  hoverAt,
  type Position,
  type ProgramFile,
  programFileOf,
  signaturesAt,
} from "../../runtime/languages/e2/index";
import type { ApiSchema } from "../../runtime/protocol/index";

const files = new Map<string, string>();
let api: ApiSchema | undefined;

const atPosition =
  <T>(answer: (file: ProgramFile, position: Position) => T) =>
  (path: string, position: Position): T =>
    answer(programFileOf(files, path, api), position);

/** E2's language service runs in its own worker, so that it blocks neither typing nor the simulation. */
export const e2Service = {
  /** An undefined text removes the file. */
  update(changes: readonly [path: string, text: string | undefined][]): void {
    for (const [path, text] of changes) text === undefined ? files.delete(path) : files.set(path, text);
  },
  setApi(schema: ApiSchema | undefined): void {
    api = schema;
  },
  diagnose: (path: string) => diagnose(programFileOf(files, path, api)),
  complete: atPosition(completionsAt),
  signatures: atPosition(signaturesAt),
  hover: atPosition(hoverAt),
  manual: e2Manual,
};
