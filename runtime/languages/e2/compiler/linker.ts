/** Looks up the library's functions, and links the code of those that a script uses. */
import type { ApiSchema } from "../../../protocol/index";
import { e2LibraryJson } from "../../../sandbox/assets";
import { ApiBindings } from "./api";
import { EVENTS, type EventSignature } from "./events";
import { type Definition, type LibraryData, TYPES, type Type } from "./types";

const NO_API: ApiSchema = { functions: {}, events: {}, handles: {} };

/** E2's own functions, types and events, together with those of a game's API. */
export class Library {
  static #shared: Library | undefined;
  static readonly #bySchema = new WeakMap<ApiSchema, Library>();
  readonly api: ApiBindings;
  readonly events: ReadonlyMap<string, EventSignature>;

  private constructor(
    private readonly data: LibraryData,
    private readonly builtIn: ReadonlyMap<string, readonly Definition[]>,
    schema: ApiSchema,
  ) {
    this.api = new ApiBindings(schema, data.templates);
    this.events = new Map([...EVENTS, ...this.api.events]);
  }

  /** The library without a game's API. */
  static get shared(): Library {
    if (Library.#shared) return Library.#shared;
    const data: LibraryData = JSON.parse(e2LibraryJson());
    const byName = new Map<string, Definition[]>();
    for (const each of data.definitions) byName.set(each.name, [...(byName.get(each.name) ?? []), each]);
    Library.#shared = new Library(data, byName, NO_API);
    return Library.#shared;
  }

  /** The signatures are derived once for each schema object, so no script pays for the size of the API. */
  static withApi(schema: ApiSchema = NO_API): Library {
    const { shared } = Library;
    const known = Library.#bySchema.get(schema);
    if (known) return known;
    const isEmpty = [schema.functions, schema.events, schema.handles].every((each) => Object.keys(each).length === 0);
    const library = isEmpty ? shared : new Library(shared.data, shared.builtIn, schema);
    Library.#bySchema.set(schema, library);
    return library;
  }

  get hasApi(): boolean {
    return this !== Library.shared;
  }

  get names(): Iterable<string> {
    return this.hasApi ? new Set([...this.api.names, ...this.builtIn.keys()]) : this.builtIn.keys();
  }

  get types(): Type[] {
    return [...TYPES, ...this.api.handleTypes.keys()];
  }

  has(name: string): boolean {
    return this.builtIn.has(name) || this.api.has(name);
  }

  /**
   * The overloads of a name, with the game's first. With `types`, the result may omit overloads that involve none of
   * those types.
   */
  lookup(name: string, types?: readonly (string | undefined)[]): readonly Definition[] {
    const [added, builtIn] = [this.api.lookup(name, types), this.builtIn.get(name) ?? []];
    if (added.length === 0) return builtIn;
    return [...added, ...(this.api.hides(name) ? builtIn.filter(({ receiver }) => receiver) : builtIn)];
  }

  parameterNamesOf({ declaration, api }: Definition): readonly string[] {
    return (api ?? this.data.declarations[declaration]).names ?? [];
  }

  /** The named declarations and their transitive dependencies. */
  reachedFrom(roots: Iterable<string>): Set<string> {
    const reached = new Set(roots);
    for (const name of reached) for (const other of this.data.declarations[name].uses) reached.add(other);
    return reached;
  }

  /** The code of the named declarations and their transitive dependencies, except those that are `linked` already. */
  link(roots: Iterable<string>, linked?: ReadonlySet<string>): string {
    const reached = this.reachedFrom(roots);
    return Object.entries(this.data.declarations)
      .flatMap(([name, { code }]) => (reached.has(name) && !linked?.has(name) ? code : []))
      .join("\n");
  }
}
