import {
  completionsAt,
  diagnose,
  e2Manual,
  explainAt,
  type Position,
  type Subject,
  signaturesAt,
  subjectIn,
} from "../../runtime/tooling";

const files = new Map<string, string>();

const about =
  <T>(answer: (subject: Subject, position: Position) => T) =>
  (path: string, position: Position): T =>
    answer(subjectIn(files, path), position);

/** What the page can ask about E2. It has a worker of its own, so that neither typing nor the world waits for it. */
export const e2Service = {
  /** An undefined text removes the file. */
  update(changes: readonly [path: string, text: string | undefined][]): void {
    for (const [path, text] of changes) text === undefined ? files.delete(path) : files.set(path, text);
  },
  diagnose: (path: string) => diagnose(subjectIn(files, path)),
  complete: about(completionsAt),
  signatures: about(signaturesAt),
  explain: about(explainAt),
  manual: e2Manual,
};
