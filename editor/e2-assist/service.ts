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

const files = new Map<string, string>();

const atPosition =
  <T>(answer: (file: ProgramFile, position: Position) => T) =>
  (path: string, position: Position): T =>
    answer(programFileOf(files, path), position);

/** E2's language service runs in its own worker, so that it blocks neither typing nor the simulation. */
export const e2Service = {
  /** An undefined text removes the file. */
  update(changes: readonly [path: string, text: string | undefined][]): void {
    for (const [path, text] of changes) text === undefined ? files.delete(path) : files.set(path, text);
  },
  diagnose: (path: string) => diagnose(programFileOf(files, path)),
  complete: atPosition(completionsAt),
  signatures: atPosition(signaturesAt),
  hover: atPosition(hoverAt),
  manual: e2Manual,
};
