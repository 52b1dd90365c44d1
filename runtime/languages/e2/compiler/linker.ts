/** Looks up the library's functions, and links the code of those that a script uses. */
import { e2LibraryJson } from "../../../sandbox/assets";
import type { Definition, LibraryData, Manual } from "./types";

export class Library {
  static #shared: Library | undefined;
  readonly #byName = new Map<string, Definition[]>();
  readonly #declarations: LibraryData["declarations"];

  private constructor({ definitions, declarations }: LibraryData) {
    this.#declarations = declarations;
    for (const each of definitions) this.#byName.set(each.name, [...this.lookup(each.name), each]);
  }

  static get shared(): Library {
    Library.#shared ??= new Library(JSON.parse(e2LibraryJson()));
    return Library.#shared;
  }

  get names(): Iterable<string> {
    return this.#byName.keys();
  }

  lookup(name: string): readonly Definition[] {
    return this.#byName.get(name) ?? [];
  }

  get manuals(): Manual[] {
    return Object.values(this.#declarations).flatMap(({ manual }) => manual ?? []);
  }

  manualOf({ declaration }: Definition): Manual {
    return this.#declarations[declaration].manual as Manual;
  }

  /** The code of the named declarations and their transitive dependencies. */
  link(roots: Iterable<string>): string {
    const reached = new Set(roots);
    for (const name of reached) for (const other of this.#declarations[name].uses) reached.add(other);
    return Object.entries(this.#declarations)
      .flatMap(([name, { code }]) => (reached.has(name) ? code : []))
      .join("\n");
  }
}
