export const EXIT = {
  ok: 0,
  /** A chip faulted, or an expectation or a check failed. */
  failed: 1,
  /** A bad call, a scene that cannot be read, or output that cannot be written. */
  badInput: 2,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The call cannot be carried out. Its message is shown without a stack. */
export class UsageError extends Error {}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  EEXIST: "a file of that name is in the way",
  ELOOP: "its links form a loop",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would pass the system's size limit",
  EROFS: "the disk is read-only",
  ENAMETOOLONG: "the name is too long",
  EADDRINUSE: "it is in use",
};

/** Why a system call failed, without the call's own name or paths. */
export function reasonFor(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return REASONS[code ?? ""] ?? message;
}

/** The reader has gone, as `head` does. That is no error. */
export const isClosedPipe = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === "EPIPE";

/** Runs a file operation, and reports its failure under the file's name. */
export function withFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new UsageError(`${path}: ${reasonFor(error)}`);
  }
}
