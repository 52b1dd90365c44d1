/** Finds which E2 files include which, without compiling them. Paths are relative to the project's folder. */
import { type FileReader, isE2Name, type ListingReader, normaliseText } from "../../../text/files";
import { CommentStripper } from "../syntax/comments";
import { resolveInclude } from "../syntax/include-paths";

/** A reader whose paths are relative to `root`. `root` is empty, or ends with `/`. */
export function readerUnder(root: string, read: ListingReader): ListingReader {
  const list = (near: string): string[] =>
    read.list(root + near).flatMap((path) => (path.startsWith(root) ? path.slice(root.length) : []));
  return Object.assign((path: string) => read(root + path), { list });
}

/**
 * The ancestor folders of a path, nearest first, each with a trailing `/`. The last is the project's folder, which is
 * the empty string.
 */
export const foldersAbove = (path: string): string[] => [
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)).reverse(),
  "",
];

interface Include {
  readonly path: string;
  readonly line: number;
}

/** Includes inside an inactive `#ifdef` branch are also returned. */
export function includesIn(text: string): Include[] {
  if (!text.includes("#include")) return [];
  const stripper = new CommentStripper();
  return normaliseText(text)
    .split("\n")
    .flatMap((line, i) =>
      Array.from(stripper.strip(line).code.matchAll(/#include\s*"([^"]*)"/g), ([, path]) => ({ path, line: i + 1 })),
    );
}

interface TransitiveIncludes {
  /** Each file that the script includes at any depth, with the script's own line that leads to it. */
  readonly reached: Map<string, number>;
  /** The number of `#include` lines whose file was not found. */
  readonly unresolved: number;
}

/** The graph of `#include` lines. Each file is read once, and an unreadable file counts as having no includes. */
export class IncludeGraph {
  readonly #includes = new Map<string, Include[] | undefined>();

  constructor(private readonly read: ListingReader) {}

  follow(script: string, root: string): TransitiveIncludes {
    const entry = script.slice(root.length);
    const reached = new Map([[script, 0]]);
    const read = readerUnder(root, this.read);
    const exists = (file: string): boolean => this.#includesOf(root + file) !== undefined;
    let unresolved = 0;
    for (const [includer, first] of reached) {
      for (const { path, line } of this.#includesOf(includer) ?? []) {
        const file = resolveInclude(entry, includer.slice(root.length), path, read, exists);
        if (file === undefined) unresolved++;
        else if (!reached.has(root + file)) reached.set(root + file, first || line);
      }
    }
    reached.delete(script);
    return { reached, unresolved };
  }

  /**
   * The root folder for a script without a scene: its own folder, or the nearest ancestor from which more of its
   * includes resolve.
   */
  standaloneRoot(script: string): string {
    const roots = foldersAbove(script);
    let best = { root: roots[0], unresolved: Infinity, size: -1 };
    for (const root of isE2Name(script) ? roots : []) {
      const { reached, unresolved } = this.follow(script, root);
      if (reached.size > best.size || unresolved < best.unresolved) best = { root, unresolved, size: reached.size };
      if (unresolved === 0) break;
    }
    return best.root;
  }

  /** Every file that these scripts could include, from any root folder. */
  includedBy(scripts: readonly string[]): Set<string> {
    return new Set(
      scripts.flatMap((script) =>
        foldersAbove(script).flatMap((root) => [...this.follow(script, root).reached.keys()]),
      ),
    );
  }

  #includesOf(path: string): Include[] | undefined {
    if (!this.#includes.has(path)) {
      const text = textOf(path, this.read);
      this.#includes.set(path, text === undefined ? undefined : includesIn(text));
    }
    return this.#includes.get(path);
  }
}

/** A file's text. An unreadable file counts as empty, and a missing one is undefined. */
export function textOf(path: string, read: FileReader): string | undefined {
  try {
    return read(path);
  } catch {
    return "";
  }
}
