import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Project, SaveRequest } from "../editor/files/project";
import { bytesAllowed, isProjectFile, isProjectPath, isTextName } from "../runtime/tooling";
import { reasonFor, UsageError } from "./exit";
import { stampOf } from "./file-watch";
import { filesIn, isInside, projectFilesIn, readInside } from "./folder";
import { replaceFile } from "./output-files";

const MAX_FILES = 5000;
const MAX_TOTAL = 128 << 20;

/** The file has changed since the editor read it. */
export class Conflict extends Error {
  constructor(readonly current: string | null) {
    super("it has changed on disk");
  }
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** The files that the editor may read and write, and nothing else. */
export class ProjectFolder {
  /** The files that the editor has had. A `.txt` stays among them whatever is then written in it. */
  readonly #known = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly first?: string,
  ) {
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
        files[name] = readInside(this.folder, path, bytesAllowed(path));
        total += files[name].length;
      } catch (error) {
        unreadable[name] = reasonFor(error);
      }
      if (++count > MAX_FILES || total > MAX_TOTAL) {
        throw new UsageError(
          `${this.folder}: the editor opens up to ${MAX_FILES} files and ${MAX_TOTAL >> 20} MB; choose a smaller folder`,
        );
      }
    }
    const real = realpathSync(this.folder);
    return {
      id: createHash("sha256").update(real).digest("hex"),
      name: basename(real),
      first: this.first,
      files,
      unreadable,
    };
  }

  /** A text that changes whenever a file does. */
  stamp(): string {
    try {
      return Array.from(filesIn(this.folder, isProjectFile), (path) => `${path} ${stampOf(path)}`).join("\n");
    } catch {
      // A folder went while it was being listed.
      return "";
    }
  }

  save({ path: name, text, base }: SaveRequest): void {
    if (!isProjectPath(name)) throw new Error("it is not a scene, a script, a model or a recording of this project");
    const limit = bytesAllowed(name);
    if (Buffer.byteLength(text ?? "") > limit) throw new Error(`it is larger than the limit of ${limit >> 20} MB`);
    const path = join(this.folder, name);
    if (!isInside(this.folder, nearestExisting(dirname(path)))) throw new Error("it is outside the project's folder");
    const isNote = (): boolean => !this.#known.has(name) && !Object.hasOwn(this.read().files, name);
    if (isTextName(name) && existsSync(path) && isNote())
      throw new Error("a text file that is no script has that name");
    if (text === null) this.#known.delete(name);
    else this.#known.add(name);
    const current = existsSync(path) ? readInside(this.folder, path, limit) : null;
    if (current === text) return;
    if (current !== base) throw new Conflict(current);
    mkdirSync(dirname(path), { recursive: true });
    if (text === null) rmSync(path);
    else replaceFile(path, text);
  }
}
