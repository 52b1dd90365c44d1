import type { ApiSchema } from "../../../protocol/index";
import { isE2Name, isSceneName, type ListingReader } from "../../../text/files";
import { foldersAbove, IncludeGraph, readerUnder } from "../project/include-graph";

/** A file, and the program that it belongs to. Paths are relative to that program's root folder. */
export interface ProgramFile {
  readonly file: string;
  /** The program's entry file: `file` itself, or a file that includes it. */
  readonly entry: string;
  readonly read: ListingReader;
  /** The game's API, if the program runs in a game that has one. */
  readonly api?: ApiSchema;
}

/**
 * An included file may use the declarations of its includer, so this chooses the largest program that contains the
 * file.
 */
export function programFileOf(files: ReadonlyMap<string, string>, path: string, api?: ApiSchema): ProgramFile {
  const paths = [...files.keys()];
  const read = Object.assign((each: string) => files.get(each), { list: () => paths });
  const includes = new IncludeGraph(read);
  const sceneFolders = new Set(paths.filter(isSceneName).map((scene) => foldersAbove(scene)[0]));
  const programOf = (script: string): { script: string; root: string; reached: ReadonlyMap<string, number> } => {
    const root = foldersAbove(script).find((folder) => sceneFolders.has(folder)) ?? includes.standaloneRoot(script);
    return { script, root, reached: includes.follow(script, root).reached };
  };
  const { script, root } = paths
    .filter(isE2Name)
    .map(programOf)
    .filter(({ reached }) => reached.has(path))
    .reduce((best, next) => (next.reached.size > best.reached.size ? next : best), programOf(path));
  return { file: path.slice(root.length), entry: script.slice(root.length), read: readerUnder(root, read), api };
}
