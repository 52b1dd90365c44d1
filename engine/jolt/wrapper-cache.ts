import type Jolt from "jolt-physics";

type Wrappers = Record<number, object>;

/** The part of Emscripten's WebIDL bindings that Jolt's types leave out. */
interface Bindings {
  readonly WrapperObject: new () => object;
  getCache(type: unknown): Wrappers;
}

/** The cache is emptied after this many bodies and constraints have been freed. */
const FREES_PER_SWEEP = 256;

/**
 * Jolt's bindings keep a JavaScript wrapper for every address that they have returned, even after Jolt has freed the
 * object. A world that keeps adding and removing bodies keeps meeting new addresses, so this class empties that cache.
 * A wrapper is only an address, and stays valid outside the cache. Two wrappers of one object may then differ.
 */
export class WrapperCache {
  #frees = 0;
  #byClass: Wrappers[] | undefined;

  constructor(private readonly api: typeof Jolt) {}

  /** Call this for each body and each constraint that Jolt frees. */
  recordFree(): void {
    if (++this.#frees % FREES_PER_SWEEP !== 0) return;
    this.#byClass ??= this.#findCaches();
    for (const wrappers of this.#byClass) for (const address in wrappers) delete wrappers[address];
  }

  /** A class whose name ends in "JS" is left out, because Jolt finds its callbacks through the cache. */
  #findCaches(): Wrappers[] {
    const { WrapperObject, getCache } = this.api as unknown as Bindings;
    return Object.entries<{ prototype?: unknown } | undefined>(this.api as never)
      .filter(([name, type]) => type?.prototype instanceof WrapperObject && !name.endsWith("JS"))
      .map(([, type]) => getCache(type));
  }
}
