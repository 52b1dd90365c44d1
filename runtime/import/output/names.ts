/** Unique, safe names for a scene's entities and files, made from the names in a foreign file. */
import { IDENTIFIER } from "../../../engine/math/value-schemas";

/** The longest stem. A numeric suffix then still fits in an identifier's 64 characters. */
const MAX_STEM = 56;

/** Windows opens a device for a file with one of these names, whatever its extension. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Removes accents, and replaces each run of the `invalid` characters with an underscore. */
const stemOf = (foreign: string, invalid: RegExp): string =>
  foreign
    .slice(0, 4 * MAX_STEM)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(invalid, "_")
    .replace(/^[_-]+|[_-]+$/g, "")
    .slice(0, MAX_STEM);

/** Hands out `stem`, `stem_2`, `stem_3` and so on, in constant time for each. */
class Numbering {
  readonly #taken = new Set<string>();
  readonly #lastNumbers = new Map<string, number>();

  /** Two names clash if `keyOf` gives the same text for both. */
  constructor(private readonly keyOf: (name: string) => string) {}

  has(name: string): boolean {
    return this.#taken.has(this.keyOf(name));
  }

  claim(stem: string, ending = ""): string {
    const key = this.keyOf(stem + ending);
    let number = this.#lastNumbers.get(key) ?? 1;
    let name = stem + ending;
    while (this.has(name)) name = `${stem}_${++number}${ending}`;
    this.#lastNumbers.set(key, number);
    this.#taken.add(this.keyOf(name));
    return name;
  }
}

/** The one namespace of a scene's bodies, joints, parts and chips. */
export class EntityNames {
  readonly #numbering = new Numbering((name) => name);

  constructor() {
    // An assignment to `__proto__` would not create a key.
    for (const reserved of ["world", "__proto__"]) this.#numbering.claim(reserved);
  }

  /** Whether `claim` would return this name unchanged. */
  isFree(name: string): boolean {
    return IDENTIFIER.test(name) && !this.#numbering.has(name);
  }

  /** Returns an unused identifier that resembles `foreign`. `kind`, such as "link", stands in for an unusable name. */
  claim(foreign: string, kind: string): string {
    if (this.isFree(foreign)) return this.#numbering.claim(foreign);
    const stem = stemOf(foreign, /\W+/g);
    return this.#numbering.claim(stem === "" ? kind : /^\d/.test(stem) ? `${kind}_${stem}`.slice(0, MAX_STEM) : stem);
  }
}

/** One part of a path that every file system accepts. The part has no dot, so it is neither hidden nor `..`. */
export function fileStem(foreign: string, kind: string): string {
  const stem = stemOf(foreign, /[^\w-]+/g) || kind;
  return DEVICE_NAME.test(stem) || stem.toLowerCase() === "node_modules" ? `${stem}_` : stem;
}

/** The text files that an import writes beside its scene. No two paths differ only in letter case. */
export class OutputFiles {
  readonly #numbering = new Numbering((path) => path.toLowerCase());
  readonly #texts = new Map<string, string>();

  /**
   * Adds a file, and returns its path from the scene's folder. Each item of `parts` is a foreign name, and gives one
   * folder or, last, the file's name without its extension.
   */
  add(parts: readonly string[], extension: string, text: string): string {
    const path = this.#numbering.claim(parts.map((part) => fileStem(part, "file").toLowerCase()).join("/"), extension);
    this.#texts.set(path, text);
    return path;
  }

  /** Replaces the text of a file that `add` has named. */
  replace(path: string, text: string): void {
    this.#texts.set(path, text);
  }

  get texts(): ReadonlyMap<string, string> {
    return this.#texts;
  }
}
