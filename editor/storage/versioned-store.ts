import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";

export class NewerFormatError extends Error {}

/** Throws for a record from a newer editor. Ignoring the record would let a later save destroy it. */
export function checkVersion(name: string, found: number, known: number): void {
  if (found > known)
    throw new NewerFormatError(
      `${name} was stored by a newer Tickchip, in version ${found}. This Tickchip reads version ${known}.`,
    );
}

/** A `catch` handler that treats disabled storage as empty, but rethrows `NewerFormatError`. */
export function emptyIfUnavailable(error: unknown): Map<string, never> {
  if (error instanceof NewerFormatError) throw error;
  return new Map<string, never>();
}

/** Records by key, in IndexedDB. Each record carries the version of its format. */
export class VersionedStore<T extends object> {
  #store: UseStore | undefined;

  constructor(
    private readonly name: string,
    private readonly version: number,
  ) {}

  async all(): Promise<Map<string, T>> {
    const records = await entries<string, T & { version: number }>(this.#open());
    for (const [key, { version }] of records) checkVersion(key, version, this.version);
    return new Map(records);
  }

  /** Reads and writes in one transaction, so that two tabs cannot interleave. Undefined means no record. */
  async change(key: string, change: (old: T | undefined) => T | undefined): Promise<void> {
    await this.#open()("readwrite", (records) => {
      const reading = records.get(key);
      reading.onsuccess = () => {
        const record = change(reading.result);
        if (record === undefined) records.delete(key);
        else if (record !== reading.result) records.put({ ...record, version: this.version }, key);
      };
      return promisifyRequest(records.transaction);
    });
  }

  #open(): UseStore {
    this.#store ??= createStore(`tickchip-${this.name}`, "records");
    return this.#store;
  }
}
