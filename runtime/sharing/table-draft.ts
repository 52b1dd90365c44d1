/** A run's view of the gTables: the store, with the run's uncommitted changes on top. */

import type { Run } from "../chip/run";
import { TableScope } from "../protocol/index";
import { getOrAdd, mapValues } from "./maps";
import {
  bytesOfCollection,
  bytesOfItem,
  type Collection,
  type Heap,
  type Item,
  PUBLIC_SPACE,
  spaceOfOwner,
  type TableStore,
} from "./table-store";
import { foreignAllowance, referenceOfValue, referencesOfCollection } from "./values";

const MAX_OWNER_BYTES = 4 << 20;
/** Every reader pays to list a public table, whoever has filled it. */
const MAX_PUBLIC_ITEMS = 8192;

/** The fuel for the host to visit one item of a table, or one link of a heap. */
const VISIT_FUEL = 4;
/** The characters that a read of another owner's item or key counts as, besides its text. */
const FOREIGN_READ_CHARACTERS = 32;

interface TableChanges {
  /** Whether the committed items are gone. */
  isCleared: boolean;
  /** Undefined is an item that has been removed. */
  readonly items: Map<string, Item | undefined>;
  count: number;
}

const isPublic = (table: string): boolean => [TableScope.Public, TableScope.LockedPublic].includes(Number(table[0]));

export class TableDraft {
  readonly #owner: string;
  readonly #heap: Readonly<Heap>;
  readonly #tables: Map<string, TableChanges>;
  readonly #collections: Map<number, Collection>;
  /** The owner's memory. Garbage and the committed items of a cleared table count until the commit. */
  #bytes: number;
  #lastId: number;
  #foreignLeft: number;
  #collectsGarbage = false;
  #hasWarned = false;

  /** `from` is the draft of the load that a trial run follows. */
  constructor(
    readonly run: Run,
    private readonly store: TableStore,
    from?: TableDraft,
  ) {
    const { owner, quota } = run.chip.settings;
    this.#owner = owner;
    this.#heap = store.heapOf(owner);
    this.#tables = from ? mapValues(from.#tables, (each) => ({ ...each, items: new Map(each.items) })) : new Map();
    this.#collections = new Map(from ? from.#collections : undefined);
    this.#bytes = from ? from.#bytes : this.#heap.bytes;
    this.#lastId = from ? from.#lastId : this.#heap.lastId;
    this.#foreignLeft = foreignAllowance(quota);
  }

  /** The version of the owner's heap, with this run's writes. */
  get version(): number {
    return this.#heap.version + Math.min(this.#collections.size, 1);
  }

  count(table: string): number {
    return this.#tables.get(table)?.count ?? this.#committed(table)?.size ?? 0;
  }

  /** The JSON of a `SharedCopy`. Another owner's item comes with copies of its collections, or not at all. */
  read(table: string, key: string): string | undefined {
    const item = this.#item(table, key);
    if (!item) return undefined;
    if (item.owner === this.#owner) return `[${item.text}]`;
    const { collections } = this.store.heapOf(item.owner);
    const [copies, reached] = [[] as string[], new Set(item.reference === undefined ? [] : [item.reference])];
    let size = item.text.length;
    for (const id of reached) {
      const collection = collections.get(id);
      if (!collection) continue;
      size += collection.text.length + FOREIGN_READ_CHARACTERS;
      if (size > this.#foreignLeft) break;
      this.run.charge(VISIT_FUEL * (1 + collection.references.length));
      copies.push(`[${id},${collection.text}]`);
      for (const next of collection.references) reached.add(next);
    }
    return this.#acceptForeign(size) ? `[${item.text},[${copies}]]` : undefined;
  }

  /** The keys that begin with `prefix`. Those of other owners' items count against the run's allowance. */
  keys(table: string, prefix: string): string[] {
    const changes = this.#tables.get(table);
    const committed = changes?.isCleared ? undefined : this.#committed(table);
    this.run.charge(VISIT_FUEL * ((committed?.size ?? 0) + (changes?.items.size ?? 0)));
    const keys: string[] = [];
    // Half of the allowance stays for the values.
    const reserved = this.#foreignLeft / 2;
    const add = (item: Item | undefined, key: string): void => {
      if (item && key.startsWith(prefix) && (item.owner === this.#owner || this.#acceptForeign(key.length, reserved)))
        keys.push(key);
    };
    committed?.forEach((item, key) => void (changes?.items.has(key) || add(item, key)));
    changes?.items.forEach(add);
    return keys;
  }

  /** Undefined removes the item. Returns false, with a warning, if there is no room. */
  write(table: string, key: string, text: string | undefined): boolean {
    const item = text === undefined ? undefined : { owner: this.#owner, text, reference: referenceOfValue(text) };
    const old = this.#item(table, key);
    if (!old && !item) return true;
    if (!old && isPublic(table) && this.count(table) >= MAX_PUBLIC_ITEMS)
      return this.#refuse(`a gTable that all owners share holds at most ${MAX_PUBLIC_ITEMS} values`);
    const ownOld = old?.owner === this.#owner ? old : undefined;
    if (!this.#allocate(bytesOfItem(table, key, item) - bytesOfItem(table, key, ownOld))) return false;
    if (ownOld?.reference !== undefined && ownOld.reference !== item?.reference) this.#requestCollection();
    const changes = this.#changesOf(table);
    changes.items.set(key, item);
    changes.count += Number(!old) - Number(!item);
    return true;
  }

  /** Removes the items whose keys begin with `prefix`. The writers of the items have paid for their removal. */
  clear(table: string, prefix: string): void {
    if (this.count(table) === 0) return;
    if (prefix) {
      for (const key of this.keys(table, prefix)) this.write(table, key, undefined);
      return;
    }
    for (const [key, item] of this.#changesOf(table).items) this.#bytes -= bytesOfItem(table, key, item);
    this.#tables.set(table, { isCleared: true, items: new Map(), count: 0 });
    this.#requestCollection();
  }

  /** As `clear`, for every table that is not public. */
  clearAll(prefix: string): void {
    const tables = new Set([...this.store.tableNames(spaceOfOwner(this.#owner)), ...this.#tables.keys()]);
    this.run.charge(5 * VISIT_FUEL * tables.size);
    for (const table of tables) if (!isPublic(table)) this.clear(table, prefix);
  }

  newCollectionId(): number {
    return ++this.#lastId;
  }

  collection(id: number): Collection | undefined {
    return this.#collections.get(id) ?? this.#heap.collections.get(id);
  }

  /** Returns false, with a warning, if there is no room. */
  writeCollection(id: number, text: string): boolean {
    if (!(Number.isInteger(id) && id > 0 && id <= this.#lastId)) return false;
    const old = this.collection(id);
    const collection = { text, references: referencesOfCollection(text), version: this.#heap.version + 1 };
    if (!this.#allocate(bytesOfCollection(collection) - bytesOfCollection(old))) return false;
    const kept = new Set(collection.references);
    if (old?.references.some((each) => !kept.has(each))) this.#requestCollection();
    this.#collections.set(id, collection);
    return true;
  }

  commit(): void {
    const { store } = this;
    for (const [table, { isCleared, items }] of this.#tables) {
      const space = this.#spaceOf(table);
      if (isCleared) store.clearTable(space, table);
      for (const [key, item] of items) store.setItem(space, table, key, item);
    }
    store.reserveIds(this.#owner, this.#lastId);
    for (const [id, collection] of this.#collections) store.setCollection(this.#owner, id, collection);
    if (this.#collectsGarbage) store.collectGarbage(this.#owner);
  }

  #spaceOf(table: string): string {
    return isPublic(table) ? PUBLIC_SPACE : spaceOfOwner(this.#owner);
  }

  #committed(table: string): ReadonlyMap<string, Item> | undefined {
    return this.store.table(this.#spaceOf(table), table);
  }

  #item(table: string, key: string): Item | undefined {
    const changes = this.#tables.get(table);
    return changes?.isCleared || changes?.items.has(key) ? changes.items.get(key) : this.#committed(table)?.get(key);
  }

  #changesOf(table: string): TableChanges {
    return getOrAdd(this.#tables, table, () => ({ isCleared: false, items: new Map(), count: this.count(table) }));
  }

  #allocate(bytes: number): boolean {
    if (bytes > 0 && this.#bytes + bytes > MAX_OWNER_BYTES)
      return this.#refuse(`one owner's chips may keep ${MAX_OWNER_BYTES >> 20} MB in gTables`);
    this.#bytes += bytes;
    return true;
  }

  /** The refused value may leave garbage, and another owner's writes may have left some. */
  #refuse(reason: string): false {
    this.run.warnOnce(`A value was not stored: ${reason}.`);
    this.#requestCollection();
    return false;
  }

  #requestCollection(): void {
    if (!this.#collectsGarbage) this.run.charge(2 * VISIT_FUEL * this.#heap.links);
    this.#collectsGarbage = true;
  }

  #acceptForeign(characters: number, reserved = 0): boolean {
    const left = this.#foreignLeft - characters - FOREIGN_READ_CHARACTERS;
    if (left >= reserved) this.#foreignLeft = left;
    else if (!this.#hasWarned) {
      this.#hasWarned = true;
      const allowance = foreignAllowance(this.run.chip.settings.quota);
      this.run.warnOnce(
        `A run reads at most ${allowance} characters of other owners' gTable values. The rest read as missing.`,
      );
    }
    return left >= reserved;
  }
}
