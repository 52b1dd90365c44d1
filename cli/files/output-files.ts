import { randomUUID } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { encodeLike } from "../../runtime/text/index";
import { isClosedPipe, UsageError, withFileErrors } from "../terminal/exit";

/** Resolves symbolic links, including a link to a file that does not exist yet. */
function resolveLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? resolveLinks(resolve(dirname(path), readlinkSync(path))) : resolve(path);
}

/** A pipe, a device or a file descriptor path cannot be replaced by a rename, so it is written in place. */
const isStream = (path: string): boolean =>
  /^\/dev\/(stdout|stderr|fd\/\d+)$/.test(path) || statSync(path, { throwIfNoEntry: false })?.isFile() === false;

/**
 * Throws if an output cannot be written, or would overwrite an input or another output. Commands call this first, so
 * that they fail before a long simulation.
 */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: Iterable<string>): void {
  const inUse = new Set(Array.from(inputs, (path) => (existsSync(path) ? realpathSync(path) : resolve(path))));
  for (const output of outputs) {
    if (output === undefined) continue;
    if (!existsSync(dirname(output))) throw new UsageError(`${output}: there is no such folder to write it in`);
    withFileErrors(output, () => {
      if (statSync(output, { throwIfNoEntry: false })?.isDirectory()) throw new Error("it is a folder");
      if (isStream(output)) return;
      const target = resolveLinks(output);
      if (inUse.has(target)) throw new Error("this command uses that file, and will not overwrite it");
      for (const path of [dirname(target), target].filter(existsSync)) accessSync(path, constants.W_OK);
      inUse.add(target);
    });
  }
}

/**
 * A file that is written completely or not at all. The content goes to a temporary file, which `commit` renames.
 * Symbolic links are followed, and permissions are kept. The owner must call `close`.
 */
export class AtomicFile {
  readonly #descriptor: number;
  readonly #rename: { readonly from: string; readonly to: string } | undefined;

  constructor(path: string) {
    if (isStream(path)) {
      this.#descriptor = openSync(path, "a");
      return;
    }
    const to = resolveLinks(path);
    if (existsSync(to)) accessSync(to, constants.W_OK);
    this.#rename = { from: join(dirname(to), `.${randomUUID()}.tmp`), to };
    this.#descriptor = openSync(this.#rename.from, "wx");
  }

  /** Returns false if the file is a pipe that its reader has closed. */
  write(content: string | Uint8Array): boolean {
    try {
      writeFileSync(this.#descriptor, content);
      return true;
    } catch (error) {
      if (isClosedPipe(error)) return false;
      throw error;
    }
  }

  commit(): void {
    if (!this.#rename) return;
    const { from, to } = this.#rename;
    if (existsSync(to)) fchmodSync(this.#descriptor, statSync(to).mode);
    // Some file systems report a full disk only here.
    fsyncSync(this.#descriptor);
    renameSync(from, to);
  }

  /** Discards the content, unless it has been committed. */
  close(): void {
    closeSync(this.#descriptor);
    if (this.#rename) rmSync(this.#rename.from, { force: true });
  }
}

export function replaceFile(path: string, content: string | Uint8Array): void {
  const file = new AtomicFile(path);
  try {
    file.write(content);
    file.commit();
  } finally {
    file.close();
  }
}

/** `replaceFile` for a command's output. A failure is a `UsageError` that names the file. */
export const writeOutput = (path: string, content: string | Uint8Array): void =>
  withFileErrors(path, () => replaceFile(path, content));

/** Replaces the text of an existing file, and keeps the file's encoding. Throws `UsageError`. */
export const rewriteText = (path: string, text: string): void =>
  withFileErrors(path, () => replaceFile(path, encodeLike(readFileSync(path), text)));
