import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { isWithin, movedPath } from "../../editor/project/paths";
import type { MoveRequest, Project, SaveRequest } from "../../editor/project/project";
import { isTxtName } from "../../runtime/languages/e2/index";
import {
  encodeLike,
  hasByteOrderMark,
  isProjectFile,
  isProjectPath,
  MAX_FOLDER_FILES,
  MAX_FOLDER_SIZE,
  maxFileBytes,
} from "../../runtime/text/index";
import { fingerprintOf } from "../files/file-watcher";
import { filesIn, projectFilesIn, readInside } from "../files/folder";
import { replaceFile } from "../files/output-files";
import { isInside } from "../files/paths";
import { describeSystemError, UsageError } from "../terminal/exit";

/** The file has changed since the editor read it. */
export class ConflictError extends Error {
  constructor(readonly current: string | null) {
    super("it has changed on disk");
  }
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/**
 * A file with a byte order mark keeps the mark and its encoding. Any other file is saved as UTF-8, which can encode
 * every character.
 */
function encodedFor(path: string, text: string): Uint8Array | string {
  const original = readFileSync(path);
  return hasByteOrderMark(original) ? encodeLike(original, text) : text;
}

/** The editor's access to a project folder. Only project files inside the folder can be read or written. */
export class ProjectFolder {
  readonly id: string;
  readonly name: string;
  /**
   * The files that the editor has opened or saved. A `.txt` file in this set stays a script, whatever its content
   * becomes.
   */
  readonly #known = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly first?: string,
  ) {
    const real = realpathSync(folder);
    this.id = createHash("sha256").update(real).digest("hex");
    this.name = basename(real);
    if (first !== undefined) this.#known.add(first);
  }

  read(): Project {
    const files: Record<string, string> = {};
    const unreadable: Record<string, string> = {};
    let total = 0;
    let count = 0;
    for (const name of projectFilesIn(this.folder, isProjectFile, this.#known)) {
      const path = join(this.folder, name);
      this.#known.add(name);
      try {
        files[name] = readInside(this.folder, path, maxFileBytes(path));
        total += files[name].length;
      } catch (error) {
        unreadable[name] = describeSystemError(error);
      }
      if (++count > MAX_FOLDER_FILES || total > MAX_FOLDER_SIZE) {
        throw new UsageError(
          `${this.folder}: the editor opens up to ${MAX_FOLDER_FILES} files and ${MAX_FOLDER_SIZE >> 20} MB; choose a smaller folder`,
        );
      }
    }
    return { id: this.id, name: this.name, first: this.first, files, unreadable };
  }

  /** A string that changes whenever a project file does. */
  fingerprint(): string {
    try {
      return Array.from(filesIn(this.folder, isProjectFile), (path) => `${path} ${fingerprintOf(path)}`).join("\n");
    } catch {
      // A folder was removed while it was being listed.
      return "";
    }
  }

  save({ path: name, text, base }: SaveRequest): void {
    const path = this.#writablePath(name);
    const limit = maxFileBytes(name);
    if (Buffer.byteLength(text ?? "") > limit) throw new Error(`it is larger than the limit of ${limit >> 20} MB`);
    if (text === null) this.#known.delete(name);
    else this.#known.add(name);
    const current = existsSync(path) ? readInside(this.folder, path, limit) : null;
    if (current === text) return;
    if (current !== base) throw new ConflictError(current);
    if (text === null) {
      rmSync(path);
      this.#removeEmptyFoldersAbove(name);
    } else {
      mkdirSync(dirname(path), { recursive: true });
      replaceFile(path, current === null ? text : encodedFor(path, text));
    }
  }

  /** Renames a file, or a folder with its contents. Never overwrites. */
  move({ from, to }: MoveRequest): void {
    const moved = Object.keys(this.read().files).filter((name) => isWithin(from, name));
    const renamed = moved.map((name) => movedPath({ from, to }, name));
    if (moved.length === 0) throw new Error("it no longer exists");
    for (const name of renamed) this.#writablePath(name);
    const [source, target] = [join(this.folder, from), join(this.folder, to)];
    // On a case-insensitive file system, the target may be the source itself.
    const existing = lstatSync(target, { throwIfNoEntry: false, bigint: true });
    if (existing && existing.ino !== lstatSync(source, { bigint: true }).ino) throw new Error(`${to} already exists`);
    mkdirSync(dirname(target), { recursive: true });
    renameSync(source, target);
    for (const name of moved) this.#known.delete(name);
    for (const name of renamed) this.#known.add(name);
    this.#removeEmptyFoldersAbove(from);
  }

  /** Returns the file's path on disk. Throws unless the editor may write a file of this name. */
  #writablePath(name: string): string {
    if (!isProjectPath(name)) throw new Error("it is not a scene, a script, a model or a recording of this project");
    const path = join(this.folder, name);
    if (!isInside(this.folder, nearestExisting(dirname(path)))) throw new Error("it is outside the project's folder");
    const isPlainText = (): boolean => !this.#known.has(name) && !Object.hasOwn(this.read().files, name);
    if (isTxtName(name) && existsSync(path) && isPlainText())
      throw new Error("a text file that is not a script already has that name");
    return path;
  }

  #removeEmptyFoldersAbove(name: string): void {
    try {
      for (let above = posix.dirname(name); above !== "."; above = posix.dirname(above))
        rmdirSync(join(this.folder, above));
    } catch {
      // This folder is not empty.
    }
  }
}
