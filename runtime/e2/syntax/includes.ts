import { quote } from "../../scene/nearest";
import { includeCandidates } from "../../script/e2-files";
import type { FileReader } from "../../script/files";
import { MAX_FILES } from "../../script/program";
import { type ParsedFile, parseFile } from "./parse";
import { type Place, refuse } from "./place";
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

/** The game ignores a name's case, so after the names as they are written come those that differ only in that. */
function* inAnyCase(paths: readonly string[], read: FileReader): Iterable<string> {
  yield* paths;
  for (const path of paths)
    yield* read.list?.(path).filter((other) => other.toLowerCase() === path.toLowerCase()) ?? [];
}

/** A script and all that it includes, by path. Each file comes after those that it includes. */
export function parseProgram(entry: string, source: string, around: Surroundings): Map<string, LinkedFile> {
  const files = new Map<string, LinkedFile>();
  let size = 0;

  function link(path: string, at: Place, chain: readonly string[]): string {
    const fail = (why: string): never => refuse(at, `Cannot include ${quote(path)}: ${why}`);
    const candidates = includeCandidates(entry, at.file, path);
    for (const file of inAnyCase(candidates, around.read)) {
      if (chain.includes(file)) fail(`it would include itself, by ${[...chain, file].join(" → ")}`);
      if (files.has(file)) return file;
      let text: string | undefined;
      try {
        text = around.read(file);
      } catch (error) {
        fail((error as Error).message);
      }
      if (text === undefined) continue;
      if (files.size + chain.length >= MAX_FILES) fail(`a script may have at most ${MAX_FILES} files`);
      add(file, text, chain);
      return file;
    }
    return fail(candidates.length ? "there is no such .txt or .e2 file" : "it is outside the project's folder");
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
