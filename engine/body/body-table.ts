import { Body, type BodySettings } from "./body";

/** The bodies that pass a test, so that a law which concerns few need not look at all. */
class Shortlist {
  readonly #members = new Set<Body>();
  #sorted: readonly Body[] | undefined;

  constructor(private readonly test: (body: Body) => boolean) {}

  /** In the order of their ids. The list that it gives never changes. */
  get bodies(): readonly Body[] {
    this.#sorted ??= [...this.#members].sort((p, q) => p.id - q.id);
    return this.#sorted;
  }

  review(body: Body, present: boolean): void {
    const belongs = present && this.test(body);
    if (belongs === this.#members.has(body)) return;
    if (belongs) this.#members.add(body);
    else this.#members.delete(body);
    this.#sorted = undefined;
  }
}

/** A world's bodies, in the order in which they were added. Change them through the world. */
export class BodyTable {
  /** The id that the next body will get. */
  nextId = 1;
  /** Those that are kinematic or have a course. */
  readonly driven = new Shortlist(
    ({ settings, status: condition }) => settings.kinematic || condition.course !== undefined,
  );
  /** Those that damage has to do with. One that may catch fire is there already, as it can burn in that same tick. */
  readonly vulnerable = new Shortlist(
    ({ settings, status: { health, burnsUntil, stall } }) =>
      settings.flammable || (health ?? burnsUntil ?? stall) !== undefined,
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

  /** To bring a body back, pass the id that it had. */
  add(settings: BodySettings, id = this.nextId++): Body {
    const body = new Body(id, settings, this.#review);
    this.#byId.set(id, body);
    this.#byName.set(body.name, body);
    this.#review(body);
    return body;
  }

  /** False if it has gone already. */
  delete(body: Body): boolean {
    if (!this.#byId.delete(body.id)) return false;
    this.#byName.delete(body.name);
    this.#review(body);
    return true;
  }

  clear(): void {
    for (const body of this) this.delete(body);
  }

  readonly #review = (body: Body): void => {
    const present = this.get(body.id) === body;
    this.driven.review(body, present);
    this.vulnerable.review(body, present);
  };
}
