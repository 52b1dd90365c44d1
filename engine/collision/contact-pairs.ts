import type { Vec3 } from "../math/vec3";

/** Two bodies that touch, as they were last seen to. */
export interface ContactPair {
  /** The lower id of the two, which is `GROUND_ID` for the ground. */
  readonly a: number;
  readonly b: number;
  /** Their names, which outlast them. */
  readonly names: readonly [string, string];
  /** They overlap in a shape that only senses. */
  readonly sensor: boolean;
  /** The higher contact damping of the two materials, in 1/s. */
  damping: number;
  point: Vec3;
  /** From `a` towards `b`. */
  normal: Vec3;
  /** The overlap at `point`, in units. */
  depth: number;
  /** The step in which they were last seen. */
  seen: number;
}

/** The moment when two bodies begin to touch, or cease to. At the end, the speed and the impulse are 0. */
export interface Collision extends Readonly<ContactPair> {
  /** The closing speed along the normal, units/s. */
  readonly speed: number;
  /** kg·unit/s: what this contact alone would need to part the two. Other contacts and friction are left out. */
  readonly impulse: number;
}

// These two name every key: see `inCommonLayout` for what spreading would cost.
export function copyOf({ a, b, names, sensor, damping, point, normal, depth, seen }: ContactPair): ContactPair {
  return { a, b, names, sensor, damping, point, normal, depth, seen };
}

export function collisionOf(touch: ContactPair, speed: number, impulse: number): Collision {
  const { a, b, names, sensor, damping, point, normal, depth, seen } = touch;
  return { a, b, names, sensor, damping, point, normal, depth, seen, speed, impulse };
}

const ID_RANGE = 0x4000000;

export const touchKey = (a: number, b: number, sensor: boolean): number =>
  2 * (Math.min(a, b) * ID_RANGE + Math.max(a, b)) + Number(sensor);

export const keyOf = ({ a, b, sensor }: ContactPair): number => touchKey(a, b, sensor);

export const otherBodyId = ({ a, b }: ContactPair, id: number): number => a + b - id;

const NONE: ReadonlySet<ContactPair> = new Set();

/** Touches, by pair and by body, in the order in which they were added. */
export class ContactPairSet {
  /** Those in a sensor. */
  readonly sensed = new Set<ContactPair>();
  readonly #byKey = new Map<number, ContactPair>();
  readonly #byBody = new Map<number, Set<ContactPair>>();

  constructor(touches: Iterable<ContactPair> = []) {
    for (const touch of touches) this.add(touch);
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

  add(touch: ContactPair): void {
    this.#byKey.set(keyOf(touch), touch);
    if (touch.sensor) this.sensed.add(touch);
    for (const id of [touch.a, touch.b]) if (!this.#byBody.get(id)?.add(touch)) this.#byBody.set(id, new Set([touch]));
  }

  delete(touch: ContactPair): void {
    this.#byKey.delete(keyOf(touch));
    this.sensed.delete(touch);
    for (const id of [touch.a, touch.b]) {
      const own = this.#byBody.get(id);
      if (own?.delete(touch) && own.size === 0) this.#byBody.delete(id);
    }
  }
}

const indexes = new WeakMap<readonly Collision[], ContactPairSet>();

/** Those of a step's collisions in which any of these bodies took part. */
export function collisionsInvolving(collisions: readonly Collision[], bodies: Iterable<{ id: number }>): Collision[] {
  if (collisions.length === 0) return [];
  const index = indexes.get(collisions) ?? new ContactPairSet(collisions);
  indexes.set(collisions, index);
  return [...new Set(Array.from(bodies).flatMap(({ id }) => [...index.of(id)]))] as Collision[];
}
