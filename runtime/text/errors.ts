export { CapacityError } from "../../engine/math/capacity-error";

export interface Problem {
  readonly file: string;
  /** From 1. Absent for a scene that was given as an object. */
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

/** A name or a value that the simulation cannot take. Where it came from a scene, it becomes a `SceneError`. */
export class InputError extends Error {}
