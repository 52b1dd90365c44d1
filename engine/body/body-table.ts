import { Body, type BodySettings } from "./body";

/** An index of the bodies that satisfy a predicate, so that a law for a few bodies need not scan all of them. */
class BodyIndex {
  readonly #members = new Set<Body>();
  #sorted: readonly Body[] | undefined;

  constructor(private readonly predicate: (body: Body) => boolean) {}

  /** Sorted by id. The returned array is never mutated. */
  get bodies(): readonly Body[] {
    this.#sorted ??= [...this.#members].sort((p, q) => p.id - q.id);
    return this.#sorted;
  }

  update(body: Body, present: boolean): void {
    const belongs = present && this.predicate(body);
    if (belongs === this.#members.has(body)) return;
    if (belongs) this.#members.add(body);
    else this.#members.delete(body);
    this.#sorted = undefined;
  }
}

/** A world's bodies, in insertion order. Add and remove them through `World`. */
export class BodyTable {
  /** The id that the next body will get. */
  nextId = 1;
  /** The bodies that are kinematic or have a kinematic target. */
  readonly kinematic = new BodyIndex(
    ({ settings, status }) => settings.kinematic || status.kinematicTarget !== undefined,
  );
  /**
   * The bodies that the damage laws must visit. A flammable body is included before it ignites, because it can ignite
   * and burn in the same tick.
   */
  readonly damageable = new BodyIndex(
    ({ settings, status: { health, burnsUntil, stall } }) =>
      settings.flammable || (health ?? burnsUntil ?? stall) !== undefined,
  );
  readonly loaded = new BodyIndex(({ status }) => status.load !== undefined);
  readonly withMeshes = new BodyIndex(({ settings }) =>
    settings.shape.colliders.some(({ shape }) => shape.type === "mesh"),
  );
  readonly #byId = new Map<number, Body>();
  readonly #byName = new Map<string, Body>();

  get size(): number {
    return this.#byId.size;
  }

  [Symbol.iterator](): IterableIterator<Body> {
    return this.#byId.values();
  }

  get(id: number): Body | undefined {
    return this.#byId.get(id);
  }

  named(name: string): Body | undefined {
    return this.#byName.get(name);
  }

  /** To restore a body, pass its original id. */
  add(settings: BodySettings, id = this.nextId++): Body {
    const body = new Body(id, settings, this.#updateIndexes);
    this.#byId.set(id, body);
    this.#byName.set(body.name, body);
    this.#updateIndexes(body);
    return body;
  }

  /** Returns false if the body has already been removed. */
  delete(body: Body): boolean {
    if (!this.#byId.delete(body.id)) return false;
    this.#byName.delete(body.name);
    this.#updateIndexes(body);
    return true;
  }

  clear(): void {
    for (const body of this) this.delete(body);
  }

  readonly #updateIndexes = (body: Body): void => {
    const present = this.get(body.id) === body;
    this.kinematic.update(body, present);
    this.damageable.update(body, present);
    this.loaded.update(body, present);
    this.withMeshes.update(body, present);
  };
}
