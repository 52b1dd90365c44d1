import { type FileReader, joinPath } from "../../../text/files";
import { quote } from "../../../text/suggestions";
import { MAX_FILES } from "../../limits";
import { resolveInclude } from "./include-paths";
import { compileError, type ErrorHandler, type Location } from "./location";
import { type ParsedFile, parseFile } from "./parse";
import type { IsDefined } from "./preprocess";

export interface ResolvedFile extends ParsedFile {
  /** The resolved file of each `#include`, keyed by the path as written. An include that failed has no entry. */
  readonly targets: ReadonlyMap<string, string>;
}

export interface ParseOptions {
  readonly read: FileReader;
  readonly isDefined: IsDefined;
  /** The maximum number of characters in all files together. */
  readonly maxSize: number;
  /** Error recovery replaces both of these, which throw by default. */
  readonly parse?: typeof parseFile;
  readonly onError?: ErrorHandler;
}

/**
 * Parses a script and its includes. The result is keyed by path, and each file comes after the files that it includes.
 */
export function parseProgram(entry: string, source: string, options: ParseOptions): Map<string, ResolvedFile> {
  const { parse = parseFile, onError = compileError } = options;
  const files = new Map<string, ResolvedFile>();
  let size = 0;

  function include(path: string, at: Location, chain: readonly string[]): string | undefined {
    const fail = (reason: string): undefined => void onError(at, `Cannot include ${quote(path)}: ${reason}`);
    let text: string | undefined;
    let readError: Error | undefined;
    const exists = (file: string): boolean => {
      if (chain.includes(file) || files.has(file)) return true;
      try {
        text = options.read(file);
      } catch (error) {
        readError = error as Error;
      }
      return text !== undefined || readError !== undefined;
    };
    const file = resolveInclude(entry, at.file, path, options.read, exists);
    if (readError) return fail(readError.message);
    if (file === undefined) {
      const isInside = joinPath(at.file, "..", path) || joinPath(entry, "..", path) || joinPath(path);
      return fail(isInside ? "there is no such .txt or .e2 file" : "it is outside the project's folder");
    }
    if (chain.includes(file)) return fail(`the includes form a cycle: ${[...chain, file].join(" → ")}`);
    if (text === undefined) return file;
    if (files.size + chain.length >= MAX_FILES) return fail(`a script may have at most ${MAX_FILES} files`);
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
    const parsed = parse(file, text, options.isDefined);
    const targets = new Map<string, string>();
    for (const { path, at } of parsed.includes) {
      const target = targets.get(path) ?? include(path, at, [...chain, file]);
      if (target !== undefined) targets.set(path, target);
    }
    files.set(file, { ...parsed, targets });
  }

  add(entry, source, []);
  return files;
}
