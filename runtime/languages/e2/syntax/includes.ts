import { type FileReader, joinPath } from "../../../text/files";
import { quote } from "../../../text/suggestions";
import { MAX_FILES } from "../../program";
import { resolveInclude } from "../project/include-graph";
import { type Place, refuse } from "./location";
import { type ParsedFile, parseFile } from "./parse";
import type { Defined } from "./preprocess";

export interface LinkedFile extends ParsedFile {
  /** The file that each `#include` names, by the path as it is written. */
  readonly targets: ReadonlyMap<string, string>;
}

export interface Surroundings {
  readonly read: FileReader;
  readonly isDefined: Defined;
  /** The most characters in all the files together. */
  readonly maxSize: number;
}

/** A script and all that it includes, by path. Each file comes after those that it includes. */
export function parseProgram(entry: string, source: string, around: Surroundings): Map<string, LinkedFile> {
  const files = new Map<string, LinkedFile>();
  let size = 0;

  function link(path: string, at: Place, chain: readonly string[]): string {
    const fail = (why: string): never => refuse(at, `Cannot include ${quote(path)}: ${why}`);
    let text: string | undefined;
    const exists = (file: string): boolean => {
      if (chain.includes(file) || files.has(file)) return true;
      try {
        text = around.read(file);
      } catch (error) {
        fail((error as Error).message);
      }
      return text !== undefined;
    };
    const file = resolveInclude(entry, at.file, path, around.read, exists);
    if (file === undefined) {
      const isInside = joinPath(at.file, "..", path) || joinPath(entry, "..", path) || joinPath(path);
      return fail(isInside ? "there is no such .txt or .e2 file" : "it is outside the project's folder");
    }
    if (chain.includes(file)) fail(`it would include itself, by ${[...chain, file].join(" → ")}`);
    if (text === undefined) return file;
    if (files.size + chain.length >= MAX_FILES) fail(`a script may have at most ${MAX_FILES} files`);
    add(file, text, chain);
    return file;
  }

  function add(file: string, text: string, chain: readonly string[]): void {
    size += text.length;
    if (size > around.maxSize)
      refuse(
        { file, line: 1, column: 1 },
        `The script and its includes pass the limit of ${around.maxSize} characters`,
      );
    const parsed = parseFile(file, text, around.isDefined);
    const targets = new Map<string, string>();
    for (const { path, at } of parsed.includes)
      if (!targets.has(path)) targets.set(path, link(path, at, [...chain, file]));
    files.set(file, { ...parsed, targets });
  }

  add(entry, source, []);
  return files;
}
