import { z } from "zod";

/**
 * How a game's body is found again: by its name, or by the game's id if it has no name of its own. A name stays valid
 * when the game rebuilds its world.
 */
export type BodyKey = string | number;

export const savedBodyIds = z.object({
  next: z.int().min(1),
  bodies: z.array(z.tuple([z.int().min(1), z.union([z.string(), z.number()])])),
});

export type SavedBodyIds = z.output<typeof savedBodyIds>;

/** A smaller table is never swept, so its bodies keep their ids while they are absent. */
const SWEEP_ABOVE = 1024;
const CHECKS_PER_SWEEP = 32;

/**
 * The ids by which chips know a game's bodies. They count up from 1 in order of first use, because 0 means no body and
 * a hologram's frame can be negative. An id is never reused.
 */
export class BodyIds {
  #next = 1;
  /** In the order in which `sweep` will check them. */
  #keys = new Map<number, BodyKey>();
  #ids = new Map<BodyKey, number>();

  /** Gives the key an id, if it has none. */
  idOf(key: BodyKey): number {
    let id = this.#ids.get(key);
    if (id === undefined) {
      id = this.#next++;
      this.#ids.set(key, id);
      this.#keys.set(id, key);
    }
    return id;
  }

  keyOf(id: number): BodyKey | undefined {
    return this.#keys.get(id);
  }

  /** The names in the table, in the order of their ids. */
  names(): string[] {
    return [...this.#keys].sort(([a], [b]) => a - b).flatMap(([, key]) => (typeof key === "string" ? key : []));
  }

  /** Checks a few entries of a large table in turn, so that a game's short-lived bodies do not accumulate. */
  sweep(isNeeded: (id: number, key: BodyKey) => boolean): void {
    if (this.#keys.size <= SWEEP_ABOVE) return;
    let left = CHECKS_PER_SWEEP;
    for (const [id, key] of this.#keys) {
      if (left-- === 0) return;
      this.#keys.delete(id);
      if (isNeeded(id, key)) this.#keys.set(id, key);
      else this.#ids.delete(key);
    }
  }

  save(): SavedBodyIds {
    return { next: this.#next, bodies: [...this.#keys] };
  }

  load({ next, bodies }: SavedBodyIds): void {
    this.#next = bodies.reduce((most, [id]) => Math.max(most, id + 1), next);
    this.#keys = new Map(bodies);
    this.#ids = new Map(bodies.map(([id, key]) => [key, id]));
  }
}
