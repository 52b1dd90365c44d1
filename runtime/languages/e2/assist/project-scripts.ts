import type { ApiSchema } from "../../../protocol/index";
import { type FileReader, isE2Name, isSceneName, type ListingReader } from "../../../text/files";
import { Analysis } from "../analysis/analysis";
import { foldersAbove, IncludeGraph, readerUnder, textOf } from "../project/include-graph";

export interface E2Project {
  /** The project's E2 files and scenes, relative to its folder and with `/`. Scenes are never read. */
  readonly paths: readonly string[];
  readonly read: FileReader;
  /** The game's API, if the scripts run in a game that has one. */
  readonly api?: ApiSchema;
}

/** A file, as a part of one script. */
export interface FileInScript {
  readonly analysis: Analysis;
  /** The folder from which the script's includes resolve. It is empty, or ends with `/`. */
  readonly root: string;
  /** The path from `root`, as in the analysis. */
  readonly file: string;
}

interface Includer {
  readonly script: string;
  readonly root: string;
  readonly reached: ReadonlyMap<string, number>;
}

/** Finds the scripts that a file is a part of, and analyses each script once. */
export class ProjectScripts {
  readonly #read: ListingReader;
  readonly #graph: IncludeGraph;
  readonly #sceneFolders: ReadonlySet<string>;
  readonly #includers = new Map<string, Includer>();
  readonly #analyses = new Map<string, Analysis>();

  constructor(readonly project: E2Project) {
    const byLowerCase = new Map<string, string[]>();
    for (const path of project.paths)
      byLowerCase.set(path.toLowerCase(), [...(byLowerCase.get(path.toLowerCase()) ?? []), path]);
    const list = (near: string): string[] => byLowerCase.get(near.toLowerCase()) ?? [];
    this.#read = Object.assign((path: string) => project.read(path), { list });
    this.#graph = new IncludeGraph(this.#read);
    this.#sceneFolders = new Set(project.paths.filter(isSceneName).map((scene) => foldersAbove(scene)[0]));
  }

  /** An included file may use its includer's declarations, so this chooses the largest script that contains the file. */
  largestWith(path: string): FileInScript {
    const [first] = this.allWith(path);
    return first;
  }

  /** The scripts that contain a file, the largest first. A script that another of them includes is left out. */
  *allWith(path: string): Generator<FileInScript> {
    const candidates = this.project.paths
      .filter((each) => each !== path && isE2Name(each))
      .map((each) => this.#includer(each))
      .filter(({ reached }) => reached.has(path))
      .sort((p, q) => q.reached.size - p.reached.size);
    const own = this.#includer(path);
    const covered = new Set<string>();
    // In a cycle of includes all scripts have the same size, and the file's own script is preferred.
    const larger = candidates.filter(({ reached }) => reached.size > own.reached.size);
    for (const { script, root } of [...larger, own, ...candidates.slice(larger.length)]) {
      if (covered.has(script)) continue;
      const [analysis, file] = [this.#analyse(script, root), path.slice(root.length)];
      // The `#include` may be in an inactive `#ifdef` branch, or after the place where a limit ended the analysis.
      if (script !== path && !analysis.unit.files.has(file)) continue;
      for (const each of analysis.sources.keys()) covered.add(root + each);
      yield { analysis, root, file };
    }
  }

  #includer(script: string): Includer {
    let found = this.#includers.get(script);
    if (!found) {
      const root =
        foldersAbove(script).find((folder) => this.#sceneFolders.has(folder)) ?? this.#graph.standaloneRoot(script);
      found = { script, root, reached: this.#graph.follow(script, root).reached };
      this.#includers.set(script, found);
    }
    return found;
  }

  #analyse(script: string, root: string): Analysis {
    const entry = script.slice(root.length);
    const read = readerUnder(root, this.#read);
    const readSafely = Object.assign((path: string) => (path === entry ? textOf(path, read) : read(path)), {
      list: read.list,
    });
    const analysis = this.#analyses.get(script) ?? new Analysis({ entry, read: readSafely, api: this.project.api });
    this.#analyses.set(script, analysis);
    return analysis;
  }
}
