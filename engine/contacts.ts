import type { Body } from "./body";
import type { Manifold } from "./jolt/contact-listener";
import type { Material } from "./materials";
import { dot, scale, sub, type Vec3, ZERO } from "./math/vec3";

/** The moment when two bodies begin to touch. */
export interface Collision {
  /** The lower id of the two, which is `GROUND_ID` for the ground. */
  readonly a: number;
  readonly b: number;
  readonly point: Vec3;
  /** From `a` towards `b`. */
  readonly normal: Vec3;
  /** The closing speed along the normal, units/s. */
  readonly speed: number;
  /** kg·unit/s: what this contact alone would need to part the two. Other contacts and friction are left out. */
  readonly impulse: number;
}

export interface ContactScenery {
  readonly tickInterval: number;
  readonly ground: Material | undefined;
  body(id: number): Body | undefined;
}

/** A gap under this many units is a touch. */
const TOUCH_GAP = 0.1;

const ID_RANGE = 0x4000000;
const pairKey = (a: number, b: number): number => Math.min(a, b) * ID_RANGE + Math.max(a, b);
const pairOf = (key: number): [number, number] => [Math.floor(key / ID_RANGE), key % ID_RANGE];

/** Whether a joint keeps two bodies from colliding. Only a no-collide, which joins nothing, does so against the ground. */
function passThrough(first: Body | undefined, second: Body | undefined): boolean {
  const [few, other] =
    !first || (second && second.devices.length < first.devices.length) ? [second, first] : [first, second];
  return (few as Body).devices.some(
    ({ setup, broken, a, b }) =>
      !setup.collide && !broken && (a === other || b === other) && (other || setup.type.connects === false),
  );
}

/** Gives each contact its friction and bounce, and keeps track of which bodies touch. */
export class Contacts {
  /** The collisions of the last step, ordered by ids. */
  collisions: readonly Collision[] = [];
  #touching = new Set<number>();
  #stillTouching = new Set<number>();
  readonly #begun = new Map<number, Collision>();
  readonly #byBody = new Map<number, Collision[]>();
  readonly #counts = new Map<number, number>();
  #indexed: readonly Collision[] | undefined;

  constructor(private readonly world: ContactScenery) {}

  readonly onContact = (firstId: number, secondId: number, manifold: Manifold): void => {
    const first = this.world.body(firstId);
    const second = this.world.body(secondId);
    this.#counts.set(firstId, this.countOn(firstId) + 1);
    this.#counts.set(secondId, this.countOn(secondId) + 1);
    if (passThrough(first, second)) {
      manifold.ignore();
      return;
    }
    const one = first?.settings.material ?? (this.world.ground as Material);
    const other = second?.settings.material ?? (this.world.ground as Material);
    const restitution = Math.min(1, one.elasticity * other.elasticity);
    manifold.setSurface(one.friction * other.friction, restitution);

    const key = pairKey(firstId, secondId);
    if (!this.#touching.has(key)) {
      const point = manifold.point();
      const normal = manifold.normal();
      const velocity = (body: Body | undefined): Vec3 => body?.assembly.velocityAt(point) ?? ZERO;
      const speed = Math.max(0, dot(sub(velocity(first), velocity(second)), normal));
      if (manifold.depth() + speed * this.world.tickInterval < -TOUCH_GAP) return;
      const mobility = (first?.assembly.mobility(point, normal) ?? 0) + (second?.assembly.mobility(point, normal) ?? 0);
      const [a, b] = pairOf(key);
      const impulse = ((1 + restitution) * speed) / mobility;
      this.#begun.set(key, { a, b, point, normal: a === firstId ? normal : scale(normal, -1), speed, impulse });
    }
    this.#stillTouching.add(key);
  };

  /** How many pairs of bodies touch. Each edit looks through them all. */
  get pairCount(): number {
    return this.#touching.size;
  }

  beginStep(): void {
    this.#counts.clear();
  }

  /** How many contacts the solver handled for a body in the step just taken, over all its substeps. */
  countOn(id: number): number {
    return this.#counts.get(id) ?? 0;
  }

  endStep(): void {
    // The solver says nothing about sleeping bodies; they touch what they touched.
    const awake = (id: number): boolean => this.world.body(id)?.assembly.rigid.awake ?? false;
    for (const key of this.#touching) {
      if (!this.#stillTouching.has(key) && !pairOf(key).some(awake)) this.#stillTouching.add(key);
    }
    [this.#touching, this.#stillTouching] = [this.#stillTouching, this.#touching];
    this.#stillTouching.clear();
    this.collisions = [...this.#begun.values()].sort((p, q) => p.a - q.a || p.b - q.b);
    this.#begun.clear();
  }

  /** The last step's collisions in which any of these bodies took part. */
  collisionsOf(bodies: Iterable<Body>): Collision[] {
    if (this.collisions.length === 0) return [];
    if (this.#indexed !== this.collisions) {
      this.#indexed = this.collisions;
      this.#byBody.clear();
      for (const collision of this.collisions) {
        for (const id of [collision.a, collision.b]) {
          if (!this.#byBody.get(id)?.push(collision)) this.#byBody.set(id, [collision]);
        }
      }
    }
    return [...new Set(Array.from(bodies).flatMap((body) => this.#byBody.get(body.id) ?? []))];
  }

  /** The ids of all that touches a body. */
  touching(id: number): number[] {
    const pairs = Array.from(this.#touching, pairOf).filter((pair) => pair.includes(id));
    return pairs.map(([a, b]) => a + b - id).sort((p, q) => p - q);
  }

  /** Wakes whatever touches these bodies, which are about to move or vanish, and forgets the removed ones. */
  disturb(ids: ReadonlySet<number>): void {
    for (const key of this.#touching) {
      const first = Math.floor(key / ID_RANGE);
      if (!ids.has(first) && !ids.has(key - first * ID_RANGE)) continue;
      const pair = pairOf(key);
      for (const id of pair) this.world.body(id)?.assembly.rigid.wake();
      if (pair.some((id) => ids.has(id) && !this.world.body(id))) this.#touching.delete(key);
    }
  }

  save(): ContactsState {
    return { touching: [...this.#touching], collisions: this.collisions };
  }

  load(state: ContactsState): void {
    this.#touching = new Set(state.touching);
    this.collisions = state.collisions;
  }
}

export interface ContactsState {
  readonly touching: readonly number[];
  readonly collisions: readonly Collision[];
}
