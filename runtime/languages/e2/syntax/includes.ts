import { type FileReader, joinPath } from "../../../text/files";
import { quote } from "../../../text/suggestions";
import { MAX_FILES } from "../../limits";
import { resolveInclude } from "./include-paths";
import { compileError, type Location } from "./location";
import { type ParsedFile, parseFile } from "./parse";
import type { IsDefined } from "./preprocess";

export interface ResolvedFile extends ParsedFile {
  /** The resolved file of each `#include`, keyed by the path as written. */
  readonly targets: ReadonlyMap<string, string>;
}

export interface ParseOptions {
  readonly read: FileReader;
  readonly isDefined: IsDefined;
  /** The maximum number of characters in all files together. */
  readonly maxSize: number;
}

/**
 * Parses a script and its includes. The result is keyed by path, and each file comes after the files that it includes.
 */
export function parseProgram(entry: string, source: string, options: ParseOptions): Map<string, ResolvedFile> {
  const files = new Map<string, ResolvedFile>();
  let size = 0;

  function include(path: string, at: Location, chain: readonly string[]): string {
    const fail = (reason: string): never => compileError(at, `Cannot include ${quote(path)}: ${reason}`);
    let text: string | undefined;
    const exists = (file: string): boolean => {
      if (chain.includes(file) || files.has(file)) return true;
      try {
        text = options.read(file);
      } catch (error) {
        fail((error as Error).message);
      }
      return text !== undefined;
    };
    const file = resolveInclude(entry, at.file, path, options.read, exists);
    if (file === undefined) {
      const isInside = joinPath(at.file, "..", path) || joinPath(entry, "..", path) || joinPath(path);
      return fail(isInside ? "there is no such .txt or .e2 file" : "it is outside the project's folder");
    }
    if (chain.includes(file)) fail(`the includes form a cycle: ${[...chain, file].join(" → ")}`);
    if (text === undefined) return file;
    if (files.size + chain.length >= MAX_FILES) fail(`a script may have at most ${MAX_FILES} files`);
    add(file, text, chain);
    return file;
  }

  function add(file: string, text: string, chain: readonly string[]): void {
    size += text.length;
    if (size > options.maxSize)
      compileError(
        { file, line: 1, column: 1 },
        `The script and its includes exceed the limit of ${options.maxSize} characters`,
      );
    const parsed = parseFile(file, text, options.isDefined);
    const targets = new Map<string, string>();
    for (const { path, at } of parsed.includes)
      if (!targets.has(path)) targets.set(path, include(path, at, [...chain, file]));
    files.set(file, { ...parsed, targets });
  }

  add(entry, source, []);
  return files;
}
