import { memoize } from "../math/memoize";
import type { Vec3 } from "../math/vec3";

/** Two bodies that touch, with the data of their latest contact. */
export interface ContactPair {
  /** The lower id of the two, which is `GROUND_ID` for the ground. */
  readonly a: number;
  readonly b: number;
  /** The bodies' names, which remain available after a body is removed. */
  readonly names: readonly [string, string];
  /** Whether this is an overlap with a sensor collider. */
  readonly sensor: boolean;
  /** The higher contact damping of the two materials, in 1/s. */
  damping: number;
  point: Vec3;
  /** From `a` towards `b`. */
  normal: Vec3;
  /** The penetration depth at `point`, in units. */
  depth: number;
  lastSeenTick: number;
}

/** The start or the end of a contact between two bodies. At the end, `speed` and `impulse` are 0. */
export interface Collision extends Readonly<ContactPair> {
  /** The closing speed along the normal, units/s. */
  readonly speed: number;
  /**
   * The impulse, in kg·unit/s, that this contact alone would need to separate the bodies. It ignores friction and other
   * contacts.
   */
  readonly impulse: number;
}

// The next two functions list every key, because spreading is slow: see `withSharedHiddenClass`.
export function copyPair({
  a,
  b,
  names,
  sensor,
  damping,
  point,
  normal,
  depth,
  lastSeenTick,
}: ContactPair): ContactPair {
  return { a, b, names, sensor, damping, point, normal, depth, lastSeenTick };
}

export function collisionOf(pair: ContactPair, speed: number, impulse: number): Collision {
  const { a, b, names, sensor, damping, point, normal, depth, lastSeenTick } = pair;
  return { a, b, names, sensor, damping, point, normal, depth, lastSeenTick, speed, impulse };
}

const ID_RANGE = 0x4000000;

export const pairKey = (a: number, b: number, sensor: boolean): number =>
  2 * (Math.min(a, b) * ID_RANGE + Math.max(a, b)) + Number(sensor);

export const keyOf = ({ a, b, sensor }: ContactPair): number => pairKey(a, b, sensor);

export const otherBodyId = ({ a, b }: ContactPair, id: number): number => a + b - id;

const NONE: ReadonlySet<ContactPair> = new Set();

/** Contact pairs, indexed by key and by body, in insertion order. */
export class ContactPairSet {
  /** The pairs that are sensor overlaps. */
  readonly sensed = new Set<ContactPair>();
  readonly #byKey = new Map<number, ContactPair>();
  readonly #byBody = new Map<number, Set<ContactPair>>();

  constructor(pairs: Iterable<ContactPair> = []) {
    for (const pair of pairs) this.add(pair);
  }

  get size(): number {
    return this.#byKey.size;
  }

  [Symbol.iterator](): IterableIterator<ContactPair> {
    return this.#byKey.values();
  }

  get(key: number): ContactPair | undefined {
    return this.#byKey.get(key);
  }

  of(id: number): ReadonlySet<ContactPair> {
    return this.#byBody.get(id) ?? NONE;
  }

  add(pair: ContactPair): void {
    this.#byKey.set(keyOf(pair), pair);
    if (pair.sensor) this.sensed.add(pair);
    for (const id of [pair.a, pair.b]) if (!this.#byBody.get(id)?.add(pair)) this.#byBody.set(id, new Set([pair]));
  }

  delete(pair: ContactPair): void {
    this.#byKey.delete(keyOf(pair));
    this.sensed.delete(pair);
    for (const id of [pair.a, pair.b]) {
      const own = this.#byBody.get(id);
      if (own?.delete(pair) && own.size === 0) this.#byBody.delete(id);
    }
  }
}

const indexOf = memoize((collisions: readonly Collision[]) => new ContactPairSet(collisions));

/** The collisions of one tick that involve any of these bodies. */
export function collisionsInvolving(collisions: readonly Collision[], bodies: Iterable<{ id: number }>): Collision[] {
  if (collisions.length === 0) return [];
  const index = indexOf(collisions);
  return [...new Set(Array.from(bodies).flatMap(({ id }) => [...index.of(id)]))] as Collision[];
}
