/** The committed contents of all gTables. */
import { getOrAdd, mapValues } from "./maps";

/** A value in a gTable. The item counts against the memory of the owner whose chip wrote it. */
export interface Item {
  readonly owner: string;
  /** The JSON of a `SharedValue`. */
  readonly text: string;
  /** The id of the owner's collection that the value refers to. */
  readonly reference: number | undefined;
}

/** An array or a table that a gTable reaches. */
export interface Collection {
  /** The JSON of a `SharedCollection`. */
  readonly text: string;
  readonly references: readonly number[];
  /** The heap's version at the last write. */
  readonly version: number;
}

/** One owner's collections, and that owner's use of memory. */
export interface Heap {
  readonly collections: Map<number, Collection>;
  /** For each collection that items refer to, the number of those items. */
  readonly roots: Map<number, number>;
  bytes: number;
  /** The collections and their references together, which is the work of one garbage collection. */
  links: number;
  lastId: number;
  /** Increases whenever a collection changes or goes. */
  version: number;
}

/** The tables of one owner, or the public ones, by name. No table is empty. */
type Space = Map<string, Map<string, Item>>;

export interface StoreState {
  /** The key is `PUBLIC_SPACE`, or the result of `spaceOfOwner`. */
  readonly spaces: Map<string, Space>;
  readonly heaps: Map<string, Heap>;
  readonly bytes: number;
}

export const PUBLIC_SPACE = "public";
export const spaceOfOwner = (owner: string): string => `owner ${owner}`;

/** The host's own objects for one item or collection take about this much. */
const OVERHEAD_BYTES = 64;

export const bytesOfItem = (table: string, key: string, item: Item | undefined): number =>
  item ? OVERHEAD_BYTES + table.length + key.length + item.text.length : 0;

export const bytesOfCollection = (collection: Collection | undefined): number =>
  collection ? OVERHEAD_BYTES + collection.text.length + 8 * collection.references.length : 0;

const linksOf = (collection: Collection | undefined): number => (collection ? 1 + collection.references.length : 0);

const newHeap = (): Heap => ({ collections: new Map(), roots: new Map(), bytes: 0, links: 0, lastId: 0, version: 0 });

const EMPTY_HEAP = newHeap();

/** Items and collections are immutable, so a copy shares them. */
const copyOf = ({ spaces, heaps }: Omit<StoreState, "bytes">): StoreState => ({
  spaces: mapValues(spaces, (space) => mapValues(space, (table) => new Map(table))),
  heaps: mapValues(heaps, (heap) => ({ ...heap, collections: new Map(heap.collections), roots: new Map(heap.roots) })),
  bytes: [...heaps.values()].reduce((sum, { bytes }) => sum + bytes, 0),
});

export class TableStore {
  #spaces = new Map<string, Space>();
  #heaps = new Map<string, Heap>();
  /** The last snapshot, until the contents change. */
  #saved: StoreState | undefined;

  table(space: string, name: string): ReadonlyMap<string, Item> | undefined {
    return this.#spaces.get(space)?.get(name);
  }

  tableNames(space: string): Iterable<string> {
    return this.#spaces.get(space)?.keys() ?? [];
  }

  heapOf(owner: string): Readonly<Heap> {
    return this.#heaps.get(owner) ?? EMPTY_HEAP;
  }

  /** Undefined removes the item. */
  setItem(space: string, name: string, key: string, item: Item | undefined): void {
    const old = this.table(space, name)?.get(key);
    if (!old && !item) return;
    const tables = getOrAdd(this.#spaces, space, (): Space => new Map());
    const table = getOrAdd(tables, name, () => new Map<string, Item>());
    if (old) this.#count(name, key, old, -1);
    if (item) {
      this.#count(name, key, item, 1);
      table.set(key, item);
    } else table.delete(key);
    if (table.size === 0) tables.delete(name);
  }

  clearTable(space: string, name: string): void {
    for (const key of this.table(space, name)?.keys() ?? []) this.setItem(space, name, key, undefined);
  }

  /** Undefined removes the collection. */
  setCollection(owner: string, id: number, collection: Collection | undefined): void {
    const heap = this.#heapToChange(owner);
    const old = heap.collections.get(id);
    heap.bytes += bytesOfCollection(collection) - bytesOfCollection(old);
    heap.links += linksOf(collection) - linksOf(old);
    heap.version = collection ? Math.max(heap.version, collection.version) : heap.version + 1;
    if (collection) heap.collections.set(id, collection);
    else heap.collections.delete(id);
  }

  /** No id is used twice, since a chip may still hold the collection that had it. */
  reserveIds(owner: string, lastId: number): void {
    if (lastId > this.heapOf(owner).lastId) this.#heapToChange(owner).lastId = lastId;
  }

  /** Removes the owner's collections that no item reaches. Tables can form cycles, so counting references would not do. */
  collectGarbage(owner: string): void {
    const { collections, roots } = this.heapOf(owner);
    const reached = new Set(roots.keys());
    for (const id of reached) for (const next of collections.get(id)?.references ?? []) reached.add(next);
    for (const id of collections.keys()) if (!reached.has(id)) this.setCollection(owner, id, undefined);
  }

  /** Undefined if nothing has ever been stored. */
  save(): StoreState | undefined {
    if (this.#heaps.size > 0) this.#saved ??= copyOf({ spaces: this.#spaces, heaps: this.#heaps });
    return this.#saved;
  }

  load(state: StoreState | undefined): void {
    if (state && state === this.#saved) return;
    const copy = state && copyOf(state);
    this.#spaces = copy?.spaces ?? new Map();
    this.#heaps = copy?.heaps ?? new Map();
    this.#saved = state;
  }

  /** Every change goes through this method. */
  #heapToChange(owner: string): Heap {
    this.#saved = undefined;
    return getOrAdd(this.#heaps, owner, newHeap);
  }

  #count(name: string, key: string, item: Item, sign: 1 | -1): void {
    const heap = this.#heapToChange(item.owner);
    heap.bytes += sign * bytesOfItem(name, key, item);
    if (item.reference === undefined) return;
    const count = (heap.roots.get(item.reference) ?? 0) + sign;
    if (count) heap.roots.set(item.reference, count);
    else heap.roots.delete(item.reference);
  }
}
