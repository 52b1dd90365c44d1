import { createStore, del, entries, set, type UseStore, update } from "idb-keyval";

const VERSION = 1;

type Stored<T> = T & { readonly version: number };

/** Records by name, in the browser's own database. Each carries the version of its format. */
export class Shelf<T extends object> {
  #store: UseStore | undefined;

  constructor(private readonly name: string) {}

  /** It throws rather than pass over what a later editor has stored, which a save would then destroy. */
  async all(): Promise<Map<string, T>> {
    const records = await entries<string, Stored<T>>(this.#open());
    const newer = records.find(([, { version }]) => version > VERSION);
    if (newer)
      throw new NewerFormat(
        `${newer[0]} was stored by a newer Tickchip, in version ${newer[1].version}. This one reads version ${VERSION}.`,
      );
    return new Map(records);
  }

  async put(key: string, record: T | undefined): Promise<void> {
    return record ? set(key, { ...record, version: VERSION }, this.#open()) : del(key, this.#open());
  }

  /** Reads and writes in one step, so that two tabs cannot cross. */
  async change(key: string, change: (old: T | undefined) => T): Promise<void> {
    return update<Stored<T>>(key, (old) => ({ ...change(old), version: VERSION }), this.#open());
  }

  #open(): UseStore {
    this.#store ??= createStore(`tickchip-${this.name}`, "records");
    return this.#store;
  }
}

export class NewerFormat extends Error {}
