import { CapacityError, SceneError } from "../../runtime/index";
import { InputError } from "../../runtime/text/index";

export const EXIT = {
  ok: 0,
  /** A chip faulted, or an expectation or a check failed. */
  failed: 1,
  /** Invalid arguments, a scene that cannot be read, or output that cannot be written. */
  badInput: 2,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The command cannot be carried out. The message is printed without a stack trace. */
export class UsageError extends Error {}

/** Whether the user's input has caused the error. Any other error is a bug, and keeps its stack trace. */
export const isUserError = (error: unknown): error is Error =>
  [UsageError, SceneError, InputError, CapacityError].some((kind) => error instanceof kind);

/** A valid scene that outgrows the engine's capacity has failed, and is not bad input. */
export const exitCodeOf = (error: Error): ExitCode => (error instanceof CapacityError ? EXIT.failed : EXIT.badInput);

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  EEXIST: "a file of that name already exists",
  ELOOP: "its symbolic links form a loop",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would exceed the system's size limit",
  EROFS: "the disk is read-only",
  ENAMETOOLONG: "the name is too long",
  EADDRINUSE: "it is in use",
};

/** The reason that a system call failed, without the call's name or paths. */
export function describeSystemError(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return REASONS[code ?? ""] ?? message;
}

/** The reader closed the pipe, as `head` does. The commands do not treat this as a failure. */
export const isClosedPipe = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "EPIPE";

/** Runs a file operation, and turns any failure into a `UsageError` that names the file. */
export function withFileErrors<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new UsageError(`${path}: ${describeSystemError(error)}`);
  }
}
