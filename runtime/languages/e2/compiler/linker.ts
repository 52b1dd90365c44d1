/** Looks up the library's functions, and links a script to those that it uses. */
import { type ApiSchema, NO_API } from "../../../protocol/index";
import { e2LibraryJson } from "../../../sandbox/assets";
import { ApiBindings } from "./api";
import { EVENTS, type EventSignature } from "./events";
import { type Definition, type LibraryData, TYPES, type Type } from "./types";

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
    for (const [declaration, { definitions = [] }] of Object.entries(data.declarations))
      for (const each of definitions)
        byName.set(each.name, [...(byName.get(each.name) ?? []), { ...each, declaration }]);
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

  /** The code that defines the named declarations and their transitive dependencies, except those that are `linked` already. */
  link(roots: Iterable<string>, linked?: ReadonlySet<string>): string {
    const mentioned = new Set(roots);
    const reached = this.reachedFrom(mentioned);
    const needed = Object.entries(this.data.declarations).filter(([name]) => reached.has(name) && !linked?.has(name));
    for (const [, { code, uses }] of needed) if (code) for (const name of uses) mentioned.add(name);
    // The bindings of shared functions come first, as hoisted functions would.
    const [bindings, statements]: string[][] = [[], []];
    for (const [name, { code, index, isPerChip }] of needed) {
      const target = mentioned.has(name) ? `const ${name}=` : "";
      if (code) statements.push(code);
      else if (isPerChip) statements.push(`${target}e2Library[${index}]();`);
      else if (target) bindings.push(`${target}e2Library[${index}];`);
    }
    return [...bindings, ...statements].join("");
  }
}
