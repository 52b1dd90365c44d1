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

const about =
  <T>(answer: (subject: ProgramFile, position: Position) => T) =>
  (path: string, position: Position): T =>
    answer(programFileOf(files, path), position);

/** What the page can ask about E2. It has a worker of its own, so that neither typing nor the world waits for it. */
export const e2Service = {
  /** An undefined text removes the file. */
  update(changes: readonly [path: string, text: string | undefined][]): void {
    for (const [path, text] of changes) text === undefined ? files.delete(path) : files.set(path, text);
  },
  diagnose: (path: string) => diagnose(programFileOf(files, path)),
  complete: about(completionsAt),
  signatures: about(signaturesAt),
  explain: about(hoverAt),
  manual: e2Manual,
};
