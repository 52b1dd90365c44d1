import type { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import { filtersCollide } from "../geometry/filter";
import { type Combine, combineMaterials, type SurfaceProperties } from "../geometry/materials";
import type { ContactHandler, Manifold } from "../jolt/contact-listener";
import type { LeafShape } from "../jolt/shape-cache";
import { dot, length, projectOnPlane, scale, sub, type Vec3, ZERO } from "../math/vec3";
import {
  type Collision,
  type ContactPair,
  ContactPairSet,
  collisionOf,
  copyPair,
  keyOf,
  otherBodyId,
  pairKey,
} from "./contact-pairs";
import { isCollisionDisabled } from "./joint-filter";

/** The part of the world that `Contacts` reads. */
export interface ContactWorld {
  readonly settings: { readonly combine: Combine };
  readonly tickCount: number;
  readonly tickInterval: number;
  /** Undefined for the ground, and for a removed body. */
  body(id: number): Body | undefined;
}

export interface ContactsState {
  readonly pairs: readonly ContactPair[];
  readonly begun: readonly Collision[];
  readonly ended: readonly Collision[];
  readonly endedBetweenTicks: readonly Collision[];
  readonly count: number;
}

/** Bodies that are less than this many units apart count as touching. */
const TOUCH_GAP = 0.1;

/** A penetration of this many units is twice what Jolt lets a resting body keep. */
const DEEP_OVERLAP = 0.1;

/** Static friction applies below this sliding speed, in units/s. */
const SLIP_SPEED = 1;

const byKey = (p: ContactPair, q: ContactPair): number => keyOf(p) - keyOf(q);

/**
 * Two bodies may have several contacts, which Jolt reports in a different order after a restore. This total order picks
 * the same contact either way.
 */
const outranks = (score: number, p: Vec3, otherScore: number, q: Vec3): boolean =>
  (score - otherScore || p.x - q.x || p.y - q.y || p.z - q.z) > 0;

const velocityOf = (body: Body | undefined, point: Vec3): Vec3 => body?.assembly.velocityAt(point) ?? ZERO;

function slips(first: Body | undefined, second: Body | undefined, point: Vec3, normal: Vec3): boolean {
  const [one, other] = [first?.assembly, second?.assembly];
  const sliding = sub(one?.velocityBeforeAt(point) ?? ZERO, other?.velocityBeforeAt(point) ?? ZERO);
  const twisting = dot(sub(one?.accumulator.angVelBefore ?? ZERO, other?.accumulator.angVelBefore ?? ZERO), normal);
  const radius = Math.min(
    first?.settings.shape.boundingRadius ?? Infinity,
    second?.settings.shape.boundingRadius ?? Infinity,
  );
  return length(projectOnPlane(sliding, normal)) + Math.abs(twisting) * radius > SLIP_SPEED;
}

/** Filters contacts, sets their friction and restitution, and tracks which pairs of bodies touch. */
export class Contacts implements ContactHandler {
  pairs = new ContactPairSet();
  /** The collisions that began and that ended in the last tick, ordered by body ids. */
  begun: readonly Collision[] = [];
  ended: readonly Collision[] = [];
  /** The number of contacts in the last tick, averaged over its substeps. */
  count = 0;
  /** False until some pair has had contact damping. */
  hasDamping = false;
  readonly #beginning = new Map<number, ContactPair & Collision>();
  /** Pairs that ended since the last tick, such as those of a removed body. */
  #endedBetweenTicks: Collision[] = [];
  readonly #counts = new Map<number, number>();
  /** The amount that one contact adds to the counts: 1 / the number of substeps. */
  #weight = 1;
  /** The bodies for `hadImpact`. Only constrained bodies are recorded. */
  readonly #impacted = new Set<number>();

  constructor(private readonly world: ContactWorld) {}

  mayTouch(first: LeafShape, second: LeafShape): boolean {
    const one = this.world.body(first.bodyId);
    const other = this.world.body(second.bodyId);
    return (
      filtersCollide(first.collider.filter, second.collider.filter) &&
      !one?.collisionSuspended &&
      !other?.collisionSuspended &&
      !isCollisionDisabled(one, other)
    );
  }

  onContact(first: LeafShape, second: LeafShape, manifold: Manifold): void {
    const point = manifold.point();
    const normal = manifold.normal();
    const surface = combineMaterials(first.collider.material, second.collider.material, this.world.settings.combine);
    const sticks =
      surface.staticFriction !== surface.friction &&
      !slips(this.world.body(first.bodyId), this.world.body(second.bodyId), point, normal);
    manifold.setSurface(sticks ? surface.staticFriction : surface.friction, surface.elasticity);
    this.count += this.#weight;
    this.#record(first, second, point, normal, manifold.depth(), surface);
  }

  /** Records that `second` is inside the sensor `first`, or has passed through it. */
  onSensed(first: LeafShape, second: LeafShape, point: Vec3, normal: Vec3): void {
    this.#weight = 1;
    this.#record(first, second, point, normal, 0, undefined);
  }

  beginStep(): void {
    if (this.#counts.size) this.#counts.clear();
    this.count = 0;
  }

  /** Call this before each substep, with the number of substeps that its bodies take in this tick. */
  beginSubstep(count: number): void {
    this.#weight = 1 / count;
    if (this.#impacted.size) this.#impacted.clear();
  }

  /** Whether a body gained a new contact, or penetrated something deeply, in the last substep. */
  hadImpact(id: number): boolean {
    return this.#impacted.has(id);
  }

  /** Whether a body had a non-sensor contact in the last tick. */
  isTouching(id: number): boolean {
    for (const { sensor } of this.pairs.of(id)) if (!sensor) return true;
    return false;
  }

  isAssemblyTouching({ members }: Assembly): boolean {
    return members.some(({ id }) => this.isTouching(id));
  }

  /** The number of contacts that a body had in the last tick, averaged over its substeps. */
  contactCountOf(id: number): number {
    return this.#counts.get(id) ?? 0;
  }

  /** Call this after the tick count has advanced, with the assemblies that were awake at the start of the tick. */
  endStep(awake: readonly Assembly[]): void {
    const { pairs } = this;
    this.count = Math.round(this.count);
    // Jolt reports no contacts for sleeping bodies, so their pairs are kept.
    this.#endUnseen(pairs.sensed);
    if (pairs.size) for (const { members } of awake) for (const { id } of members) this.#endUnseen(pairs.of(id));
    this.ended = this.#endedBetweenTicks.sort(byKey);
    this.#endedBetweenTicks = [];
    this.begun = this.#beginning.size ? [...this.#beginning.values()].sort(byKey) : [];
    if (this.begun.length) this.#beginning.clear();
    for (const collision of this.begun) pairs.add(copyPair(collision));
  }

  /** A body's pairs, except sensor overlaps. */
  solidPairsOf(id: number): ContactPair[] {
    return [...this.pairs.of(id)].filter(({ sensor }) => !sensor);
  }

  /** Undefined in the result means the ground. */
  bodiesTouching(id: number): (Body | undefined)[] {
    return this.solidPairsOf(id).map((pair) => this.world.body(otherBodyId(pair, id)));
  }

  /**
   * Call this for changed or removed bodies. It wakes their neighbours, and ends the pairs of those that cannot
   * collide.
   */
  invalidate(ids: Iterable<number>): void {
    for (const id of ids) {
      const isCollidable = this.world.body(id)?.isCollidable;
      for (const pair of this.pairs.of(id)) {
        if (!pair.sensor) this.world.body(otherBodyId(pair, id))?.assembly.joltBody.wake();
        if (!isCollidable) this.#end(pair);
      }
    }
  }

  save(): ContactsState {
    const { begun, ended, count } = this;
    return {
      pairs: Array.from(this.pairs, copyPair),
      begun,
      ended,
      endedBetweenTicks: [...this.#endedBetweenTicks],
      count,
    };
  }

  load({ pairs, begun, ended, endedBetweenTicks, count }: ContactsState): void {
    Object.assign(this, { begun, ended, count, pairs: new ContactPairSet(pairs.map(copyPair)) });
    this.hasDamping = pairs.some(({ damping }) => damping);
    this.#endedBetweenTicks = [...endedBetweenTicks];
    this.#beginning.clear();
  }

  #markImpacted(...ids: number[]): void {
    for (const id of ids) if (this.world.body(id)?.assembly.isConstrained) this.#impacted.add(id);
  }

  #end(pair: ContactPair): void {
    this.pairs.delete(pair);
    this.#endedBetweenTicks.push(collisionOf(pair, 0, 0));
  }

  #endUnseen(pairs: ReadonlySet<ContactPair>): void {
    for (const pair of pairs) if (pair.lastSeenTick !== this.world.tickCount) this.#end(pair);
  }

  /** `surface` is undefined for a sensor overlap. */
  #record(
    first: LeafShape,
    second: LeafShape,
    point: Vec3,
    towards: Vec3,
    depth: number,
    surface: SurfaceProperties | undefined,
  ): void {
    const { world } = this;
    const a = Math.min(first.bodyId, second.bodyId);
    const b = Math.max(first.bodyId, second.bodyId);
    const normal = a === first.bodyId ? towards : scale(towards, -1);
    const damping = Math.max(first.collider.material.damping, second.collider.material.damping);
    if (damping) this.hasDamping = true;
    const lastSeenTick = world.tickCount;
    this.#counts.set(a, this.contactCountOf(a) + this.#weight).set(b, this.contactCountOf(b) + this.#weight);
    const key = pairKey(a, b, !surface);
    const known = this.pairs.get(key);
    if (known) {
      if (depth > DEEP_OVERLAP) this.#markImpacted(a, b);
      const isFirstInTick = known.lastSeenTick !== lastSeenTick;
      known.damping = isFirstInTick ? damping : Math.max(known.damping, damping);
      if (!isFirstInTick && !outranks(depth, point, known.depth, known.point)) return;
      known.point = point;
      known.normal = normal;
      known.depth = depth;
      known.lastSeenTick = lastSeenTick;
      return;
    }
    const one = world.body(a);
    const other = world.body(b);
    const speed = Math.max(0, dot(sub(velocityOf(one, point), velocityOf(other, point)), normal));
    if (depth + speed * world.tickInterval < -TOUCH_GAP) return;
    this.#markImpacted(a, b);
    const competing = this.#beginning.get(key);
    if (competing) competing.damping = Math.max(competing.damping, damping);
    if (competing && !outranks(speed, point, competing.speed, competing.point)) return;
    const inverseMass =
      (one?.assembly.inverseMassAt(point, normal) ?? 0) + (other?.assembly.inverseMassAt(point, normal) ?? 0);
    const impulse = surface ? ((1 + surface.elasticity) * speed) / inverseMass : 0;
    const names = [one?.name ?? "world", other?.name ?? "world"] as const;
    const pair = {
      a,
      b,
      names,
      sensor: !surface,
      damping: competing?.damping ?? damping,
      point,
      normal,
      depth,
      lastSeenTick,
    };
    this.#beginning.set(key, collisionOf(pair, speed, impulse));
  }
}
