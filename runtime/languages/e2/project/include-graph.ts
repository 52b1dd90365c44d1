/** Which files are E2 and which belong together, found without compiling. Paths are from the project's folder. */
import { parse } from "jsonc-parser";
import {
  type FileReader,
  isE2Name,
  isSceneName,
  joinPath,
  type ListingReader,
  normaliseText,
} from "../../../text/files";
import { CommentStripper } from "../syntax/comments";

/** Where an `#include` is looked for: beside its file, beside the main script, and from the root, as in the game. */
function includeCandidates(entry: string, includer: string, path: string): string[] {
  const endings = isE2Name(path) ? [""] : [".txt", ".e2"];
  const stems = new Set([joinPath(includer, "..", path), joinPath(entry, "..", path), joinPath(path)]);
  return [...stems].flatMap((stem) => (stem ? endings.map((ending) => stem + ending) : []));
}

/** The game ignores letter case, so the paths as they are written are followed by those that differ only in case. */
function* inAnyCase(paths: readonly string[], read: FileReader): Iterable<string> {
  yield* paths;
  for (const path of paths)
    yield* read.list?.(path).filter((other) => other.toLowerCase() === path.toLowerCase()) ?? [];
}

/**
 * The file that an `#include` names. This is the one rule for the compiler, `check` and the editor.
 * `exists` stands in for `read` where the caller has a cache or handles errors.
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

/** The same files, by their paths from `root`, which is empty or ends with `/`. */
export function readerUnder(root: string, read: ListingReader): ListingReader {
  const list = (near: string): string[] =>
    read.list(root + near).flatMap((path) => (path.startsWith(root) ? path.slice(root.length) : []));
  return Object.assign((path: string) => read(root + path), { list });
}

/** The game saves scripts under this ending, and so does everyone their notes. */
export const isTxtName = (path: string): boolean => /\.txt$/i.test(path);

const SIGNS_OF_E2 = [
  /^@(name|inputs|outputs|persist|trigger|model|strict|autoupdate)(\s|$)/m,
  /^[ \t]*#include[ \t]*"/m,
  /^[ \t]*(function|event) [a-z][\w: ]{0,200}\([^()\n]{0,500}\)\s{0,99}\{/m,
  /^[ \t]*(runOnTick|interval)\(\d+\)/m,
];

const looksLikeE2 = (text: string): boolean => SIGNS_OF_E2.some((sign) => sign.test(text));

/** Each folder above a path, nearest first, with a `/` at its end. The last is the project's, which is empty. */
export const foldersAbove = (path: string): string[] => [
  ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1)).reverse(),
  "",
];

interface Include {
  readonly path: string;
  readonly line: number;
}

/** Also those that an `#ifdef` switches off. */
function includesIn(text: string): Include[] {
  if (!text.includes("#include")) return [];
  const stripper = new CommentStripper();
  return normaliseText(text)
    .split("\n")
    .flatMap((line, i) =>
      Array.from(stripper.strip(line).code.matchAll(/#include\s*"([^"]*)"/g), ([, path]) => ({ path, line: i + 1 })),
    );
}

/** Follows `#include` lines. It reads each file once, and takes one that cannot be read for one that includes nothing. */
export class IncludeGraph {
  readonly #includes = new Map<string, Include[] | undefined>();

  constructor(private readonly read: ListingReader) {}

  /** The files that a script brings in, each with its own line that leads there; and how many are not found. */
  follow(script: string, root: string): { reached: Map<string, number>; lost: number } {
    const entry = script.slice(root.length);
    const reached = new Map([[script, 0]]);
    const read = readerUnder(root, this.read);
    const exists = (file: string): boolean => this.#includesOf(root + file) !== undefined;
    let lost = 0;
    for (const [includer, first] of reached) {
      for (const { path, line } of this.#includesOf(includer) ?? []) {
        const file = resolveInclude(entry, includer.slice(root.length), path, read, exists);
        if (file === undefined) lost++;
        else if (!reached.has(root + file)) reached.set(root + file, first || line);
      }
    }
    reached.delete(script);
    return { reached, lost };
  }

  /** The root for a script on the bench: its own folder, or the nearest above that has more of what it includes. */
  standaloneRoot(script: string): string {
    const roots = foldersAbove(script);
    let best = { root: roots[0], lost: Infinity, size: -1 };
    for (const root of isE2Name(script) ? roots : []) {
      const { reached, lost } = this.follow(script, root);
      if (reached.size > best.size || lost < best.lost) best = { root, lost, size: reached.size };
      if (lost === 0) break;
    }
    return best.root;
  }

  /** All that these scripts could include, from any root. */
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

function textOf(path: string, read: FileReader): string | undefined {
  try {
    return read(path);
  } catch {
    return "";
  }
}

/** The scene need not be sound, since it may be half written. */
function scriptsOf(scene: string, read: FileReader): string[] {
  try {
    const text = read(scene) ?? "";
    const chips: ({ script?: unknown; source?: unknown } | null)[] = Object.values(parse(text)?.chips ?? {});
    return chips.flatMap((chip) => {
      if (typeof chip?.script === "string") return joinPath(scene, "..", chip.script) ?? [];
      const includes = typeof chip?.source === "string" ? includesIn(chip.source) : [];
      return includes.flatMap(({ path }) => resolveInclude(scene, scene, path, read) ?? []);
    });
  } catch {
    return [];
  }
}

/** Drops each `.txt` file that is not `named`, does not look like E2, and is used by no scene or script among these. */
export function withoutPlainText(
  paths: readonly string[],
  readOne: FileReader,
  named: Iterable<string> = [],
): string[] {
  if (!paths.some(isTxtName)) return [...paths];
  const read = Object.assign((path: string) => readOne(path), { list: () => [...paths] });
  const inScenes = paths.filter(isSceneName).flatMap((scene) => scriptsOf(scene, read));
  const chosen = new Set([...named, ...inScenes]);
  const sure = new Set(
    paths.filter((path) => !isTxtName(path) || chosen.has(path) || looksLikeE2(textOf(path, read) ?? "")),
  );
  const included = new IncludeGraph(read).includedBy([...sure].filter(isE2Name));
  return paths.filter((path) => sure.has(path) || included.has(path));
}
