/** A partition whose sets can be listed. An item that has never been joined is alone in its set. */
export class DisjointSets<Item> {
  readonly #sets = new Map<Item, Item[]>();

  /** The same array for every member. */
  setOf(item: Item): readonly Item[] {
    const set = this.#sets.get(item) ?? [item];
    this.#sets.set(item, set);
    return set;
  }

  /** Returns false if the items were already in one set. */
  join(p: Item, q: Item): boolean {
    const [small, large] = [this.setOf(p), this.setOf(q)].sort((one, other) => one.length - other.length) as Item[][];
    if (small === large) return false;
    for (const item of small) {
      large.push(item);
      this.#sets.set(item, large);
    }
    return true;
  }
}
