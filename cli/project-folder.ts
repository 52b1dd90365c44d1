import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Project, SaveRequest } from "../editor/project";
import {
  isModelName,
  isSceneName,
  isScriptName,
  joinPath,
  MAX_MODEL_BYTES,
  MAX_SCENE_BYTES,
  MAX_SCRIPT_BYTES,
} from "../runtime/tooling";
import { reasonFor, UsageError } from "./exit";
import { filesIn, isInside, readInside } from "./folder";
import { replaceFile } from "./output-files";

const MAX_FILES = 5000;
const MAX_TOTAL = 128 << 20;

const isEditable = (name: string): boolean => isSceneName(name) || isScriptName(name) || isModelName(name);
const limitFor = (name: string): number =>
  isScriptName(name) ? MAX_SCRIPT_BYTES : isModelName(name) ? MAX_MODEL_BYTES : MAX_SCENE_BYTES;

/** The file has changed since the editor read it. */
export class Conflict extends Error {
  constructor(readonly current: string | null) {
    super("it has changed on disk");
  }
}

/** The scenes and scripts that the editor may read and write, and nothing else. */
export class ProjectFolder {
  constructor(
    private readonly folder: string,
    private readonly options: { first?: string; writable: boolean },
  ) {}

  read(): Project {
    const files: Record<string, string> = {};
    const unreadable: Record<string, string> = {};
    let total = 0;
    let count = 0;
    for (const path of filesIn(this.folder, isEditable)) {
      const name = relative(this.folder, path).replaceAll(sep, "/");
      try {
        files[name] = readInside(this.folder, path, limitFor(path));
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
    return {
      name: this.options.writable ? basename(resolve(this.folder)) : "Examples",
      ...this.options,
      files,
      unreadable,
    };
  }

  save({ path: name, text, base }: SaveRequest): void {
    if (!this.options.writable) throw new Error("the examples are read-only");
    if (joinPath(name) !== name || !isEditable(name) || /(^|\/)(\.|node_modules\/)/.test(name)) {
      throw new Error("it is not a scene or a script of this project");
    }
    if (Buffer.byteLength(text) > limitFor(name))
      throw new Error(`it is larger than the limit of ${limitFor(name) >> 20} MB`);
    const path = join(this.folder, name);
    if (!isInside(this.folder, dirname(path))) throw new Error("it is outside the project's folder");
    const current = existsSync(path) ? readInside(this.folder, path, limitFor(path)) : null;
    if (current !== base && current !== text) throw new Conflict(current);
    replaceFile(path, text);
  }
}
