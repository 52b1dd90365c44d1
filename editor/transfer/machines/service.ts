/** Finds the robots and dupes among the files of a drop, and converts one of them to a project. */

import { type ImportOptions, type ImportResult, importFormatOf, importScene } from "../../../runtime/import/index";
import { looksLikeE2 } from "../../../runtime/languages/e2/index";
import { decodeText, isModelName, isProjectPath } from "../../../runtime/text/index";
import type { ChosenFile } from "../chosen-file";
import { type BlobReader, type ListedFile, listChosen } from "./listing";

export interface Machine {
  readonly path: string;
  /** `other` is XML that the importer will probably refuse with advice, such as a Xacro file. */
  readonly kind: "robot" | "dupe" | "other";
}

export interface Contents {
  /** Sorted by path. */
  readonly machines: readonly Machine[];
  /** Whether there are also scenes, recordings or scripts. */
  readonly hasProject: boolean;
  readonly meshCount: number;
  readonly phyCount: number;
}

const isPhyName = (path: string): boolean => /\.phy$/i.test(path);

function kindOf({ path, head }: ListedFile): Machine["kind"] | undefined {
  if (/\.urdf$/i.test(path)) return "robot";
  if (/\.xacro$/i.test(path)) return "other";
  const format = importFormatOf(head);
  if (format !== "urdf") return format;
  if (/\.xml$/i.test(path) && /<robot[\s>]/.test(decodeText(head))) return "robot";
  return /^[^/]*\.(xml|sdf)$/i.test(path) && !/^package\.xml$/i.test(path) ? "other" : undefined;
}

const isProjectEntry = ({ path, head }: ListedFile): boolean =>
  isProjectPath(path) && !isModelName(path) && (!/\.txt$/i.test(path) || looksLikeE2(decodeText(head)));

/** `a/b/c`, `b/c` and `c` for `a/b/c`. */
const tailsOf = (path: string): string[] => path.split("/").map((_, i, parts) => parts.slice(i).join("/"));

/** Reads a file by its path, or else in any letter case by one of its aliases. A file's earlier aliases rank higher. */
function readerOf(
  files: readonly ListedFile[],
  aliasesOf: (path: string) => string[],
): (path: string) => Uint8Array | undefined {
  const exact = new Map(files.map((file) => [file.path, file]));
  const ranked = files.flatMap((file) =>
    aliasesOf(file.path.toLowerCase()).map((alias, rank) => ({ alias, rank, file })),
  );
  const byAlias = new Map(ranked.sort((a, b) => b.rank - a.rank).map(({ alias, file }) => [alias, file]));
  return (path) => (exact.get(path) ?? byAlias.get(path.toLowerCase()))?.read();
}

/** A dupe names a model from the game's `models` folder. The chosen folder may be that one, or be above or below it. */
const modelAliasesOf = (path: string): string[] =>
  tailsOf(path).filter((tail, depth) => depth < 2 || tail.startsWith("models/"));

export class MachineService {
  readonly #files = new Map<string, ListedFile>();

  constructor(private readonly readBlob: BlobReader) {}

  /** Adds files to those that were chosen before, and describes them all. Throws if a file cannot be listed. */
  add(chosen: readonly ChosenFile[]): Contents {
    for (const file of listChosen(chosen, this.readBlob)) this.#files.set(file.path, file);
    const files = [...this.#files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    const kinds = files.map(kindOf);
    const found = files.flatMap(({ path }, i): Machine | [] => (kinds[i] ? { path, kind: kinds[i] } : []));
    const importable = found.filter(({ kind }) => kind !== "other");
    const hasProject = files.some((file, i) => !kinds[i] && isProjectEntry(file));
    return {
      machines: importable.length > 0 || hasProject ? importable : found.slice(0, 1),
      hasProject,
      meshCount: files.filter(({ path }) => /\.(stl|obj|dae)$/i.test(path)).length,
      phyCount: files.filter(({ path }) => isPhyName(path)).length,
    };
  }

  /** Rejects with an `Error` that names the file and the cause. */
  async convert(path: string, base?: ImportOptions["base"]): Promise<ImportResult> {
    let bytes: Uint8Array;
    try {
      bytes = (this.#files.get(path) as ListedFile).read();
    } catch (error) {
      throw new Error(`${path} could not be read: ${(error as Error).message}.`);
    }
    const files = [...this.#files.values()];
    const phys = files.filter((file) => isPhyName(file.path));
    // A robot that was chosen without its folder has no place among the folders that were chosen with it.
    const depth = path.includes("/") ? 1 : 2;
    return importScene(bytes, {
      path,
      base,
      files: readerOf(files, (each) => tailsOf(each).slice(0, depth)),
      models: phys.length > 0 ? readerOf(phys, modelAliasesOf) : undefined,
    });
  }
}
