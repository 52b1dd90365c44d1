import { type FileReader, isE2Name, joinPath } from "../../../text/files";

/**
 * The paths to try for an `#include`, as in the game: relative to the including file, to the entry file, and to the
 * root.
 */
function includeCandidates(entry: string, includer: string, path: string): string[] {
  const extensions = isE2Name(path) ? [""] : [".txt", ".e2"];
  const stems = new Set([joinPath(includer, "..", path), joinPath(entry, "..", path), joinPath(path)]);
  return [...stems].flatMap((stem) => (stem ? extensions.map((extension) => stem + extension) : []));
}

/** The game ignores letter case, so the exact paths are followed by those that differ only in case. */
function* inAnyCase(paths: readonly string[], read: FileReader): Iterable<string> {
  yield* paths;
  for (const path of paths)
    yield* read.list?.(path).filter((other) => other.toLowerCase() === path.toLowerCase()) ?? [];
}

/**
 * Resolves an `#include` to a file. The compiler, `check` and the editor all use this rule. `exists` replaces `read`
 * for a caller that has a cache or handles errors.
 */
export function resolveInclude(
  entry: string,
  includer: string,
  path: string,
  read: FileReader,
  exists = (file: string): boolean => read(file) !== undefined,
): string | undefined {
  for (const file of inAnyCase(includeCandidates(entry, includer, path), read)) if (exists(file)) return file;
  return undefined;
}
