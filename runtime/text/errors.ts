export interface Problem {
  readonly file: string;
  /** Lines and columns count from 1. Both are absent for a scene that was given as an object. */
  readonly line?: number;
  readonly column?: number;
  readonly message: string;
}

export const formatProblem = ({ file, line, column, message }: Problem): string =>
  `${[file, line, column].filter((part) => part !== undefined).join(":")}: ${message}`;

/** A scene or a recording cannot be loaded. The message has one `file:line:column: cause` line for each problem. */
export class SceneError extends Error {
  override readonly name = "SceneError";

  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(formatProblem).join("\n"));
  }
}

/**
 * A name or a value that the simulation rejects. If the input came from a scene, the loader converts this to a
 * `SceneError`.
 */
export class InputError extends Error {}

/** Runs `work`, and puts `prefix` before the message of an `InputError` that it throws. */
export function withErrorPrefix<T>(prefix: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(prefix + error.message) : error;
  }
}
