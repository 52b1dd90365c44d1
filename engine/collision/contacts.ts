import type { Assembly } from "../body/assembly";
import type { Body } from "../body/body";
import { filtersCollide, isCollisionDisabled } from "../geometry/filter";
import { combineMaterials, type SurfaceProperties } from "../geometry/materials";
import type { ContactHandler, Manifold } from "../jolt/contact-listener";
import type { LeafShape } from "../jolt/shape-cache";
import { dot, length, projectOnPlane, scale, sub, type Vec3, ZERO } from "../math/vec3";
import type { World } from "../world/world";
import {
  type Collision,
  type ContactPair,
  ContactPairSet,
  collisionOf,
  copyOf,
  keyOf,
  otherBodyId,
  touchKey,
} from "./contact-pairs";

export interface ContactsState {
  readonly pairs: readonly ContactPair[];
  readonly begun: readonly Collision[];
  readonly ended: readonly Collision[];
  readonly parted: readonly Collision[];
  readonly count: number;
}

/** A gap under this many units is a touch. */
const TOUCH_GAP = 0.1;

/** An overlap of this many units is twice what the solver lets a resting body keep. */
const DEEP_OVERLAP = 0.1;

/** Surfaces that slip slower than this many units/s have static friction. */
const SLIP_SPEED = 1;

const byKey = (p: ContactPair, q: ContactPair): number => keyOf(p) - keyOf(q);

/** Two bodies may touch in several places, which come in another order after a restore. So a rule picks the one to keep. */
const outranks = (score: number, p: Vec3, rivalScore: number, q: Vec3): boolean =>
  (score - rivalScore || p.x - q.x || p.y - q.y || p.z - q.z) > 0;

const velocityOf = (body: Body | undefined, point: Vec3): Vec3 => body?.assembly.velocityAt(point) ?? ZERO;

function slips(first: Body | undefined, second: Body | undefined, point: Vec3, normal: Vec3): boolean {
  const [one, other] = [first?.assembly, second?.assembly];
  const sliding = sub(one?.velocityBeforeAt(point) ?? ZERO, other?.velocityBeforeAt(point) ?? ZERO);
  const turning = dot(sub(one?.accumulator.angVelBefore ?? ZERO, other?.accumulator.angVelBefore ?? ZERO), normal);
  const radius = Math.min(
    first?.settings.shape.boundingRadius ?? Infinity,
    second?.settings.shape.boundingRadius ?? Infinity,
  );
  return length(projectOnPlane(sliding, normal)) + Math.abs(turning) * radius > SLIP_SPEED;
}

/** Decides which shapes collide and with what grip, and keeps track of which bodies touch. */
export class Contacts implements ContactHandler {
  pairs = new ContactPairSet();
  /** What began and what ended in the last step, ordered by ids. */
  begun: readonly Collision[] = [];
  ended: readonly Collision[] = [];
  /** How many contacts the solver had in the last step; with substeps, their mean. */
  count = 0;
  /** False as long as no touch has had contact damping. */
  hasDamping = false;
  readonly #beginning = new Map<number, ContactPair & Collision>();
  /** Touches that ended since the last step, as a body was removed. */
  #parted: Collision[] = [];
  readonly #counts = new Map<number, number>();
  /** What one contact adds to the counts. */
  #weight = 1;
  /** Only bodies with links are noted. */
  readonly #struck = new Set<number>();

  constructor(private readonly world: World) {}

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
    const grip = combineMaterials(first.collider.material, second.collider.material, this.world.settings.combine);
    const sticks =
      grip.staticFriction !== grip.friction &&
      !slips(this.world.body(first.bodyId), this.world.body(second.bodyId), point, normal);
    manifold.setSurface(sticks ? grip.staticFriction : grip.friction, grip.elasticity);
    this.count += this.#weight;
    this.#note(first, second, point, normal, manifold.depth(), grip);
  }

  /** `first` is a sensor that `second` is in, or has passed through. */
  onSensed(first: LeafShape, second: LeafShape, point: Vec3, normal: Vec3): void {
    this.#weight = 1;
    this.#note(first, second, point, normal, 0, undefined);
  }

  beginStep(): void {
    if (this.#counts.size) this.#counts.clear();
    this.count = 0;
  }

  /** Call it before each of the solver's steps, with how many of those its bodies take in this tick. */
  beginSubstep(count: number): void {
    this.#weight = 1 / count;
    if (this.#struck.size) this.#struck.clear();
  }

  /** Whether a body began to touch something in the solver's last step, or overlapped it deeply. */
  wasStruck(id: number): boolean {
    return this.#struck.has(id);
  }

  /** Whether a body touched something solid in the last tick. */
  isTouching(id: number): boolean {
    for (const { sensor } of this.pairs.of(id)) if (!sensor) return true;
    return false;
  }

  /** The same for any body of an assembly. */
  isAssemblyTouching({ members }: Assembly): boolean {
    return members.some(({ id }) => this.isTouching(id));
  }

  /** How many contacts a body had in the tick just taken; with substeps, their mean. */
  contactCountOf(id: number): number {
    return this.#counts.get(id) ?? 0;
  }

  /** Call it once the step has been counted, with the assemblies that were awake as it began. */
  endStep(astir: readonly Assembly[]): void {
    const { pairs: touches } = this;
    this.count = Math.round(this.count);
    // The solver says nothing about sleeping bodies; they touch what they touched.
    this.#endUnseen(touches.sensed);
    if (touches.size) for (const { members } of astir) for (const { id } of members) this.#endUnseen(touches.of(id));
    this.ended = this.#parted.sort(byKey);
    this.#parted = [];
    this.begun = this.#beginning.size ? [...this.#beginning.values()].sort(byKey) : [];
    if (this.begun.length) this.#beginning.clear();
    for (const collision of this.begun) touches.add(copyOf(collision));
  }

  /** A body's touches with what is solid. */
  solidPairsOf(id: number): ContactPair[] {
    return [...this.pairs.of(id)].filter(({ sensor }) => !sensor);
  }

  /** The bodies that it is against; undefined stands for the ground. */
  bodiesTouching(id: number): (Body | undefined)[] {
    return this.solidPairsOf(id).map((touch) => this.world.body(otherBodyId(touch, id)));
  }

  /** Wakes whatever touches these bodies, which have been changed or removed, and ends the touches that can be no more. */
  invalidate(ids: Iterable<number>): void {
    for (const id of ids) {
      const tangible = this.world.body(id)?.isCollidable;
      for (const touch of this.pairs.of(id)) {
        if (!touch.sensor) this.world.body(otherBodyId(touch, id))?.assembly.joltBody.wake();
        if (!tangible) this.#end(touch);
      }
    }
  }

  save(): ContactsState {
    const { begun, ended, count } = this;
    return {
      pairs: Array.from(this.pairs, copyOf),
      begun,
      ended,
      parted: [...this.#parted],
      count,
    };
  }

  load({ pairs: touches, begun, ended, parted, count }: ContactsState): void {
    Object.assign(this, { begun, ended, count, touches: new ContactPairSet(touches.map(copyOf)) });
    this.hasDamping = touches.some(({ damping }) => damping);
    this.#parted = [...parted];
    this.#beginning.clear();
  }

  #strike(...ids: number[]): void {
    for (const id of ids) if (this.world.body(id)?.assembly.isConstrained) this.#struck.add(id);
  }

  #end(touch: ContactPair): void {
    this.pairs.delete(touch);
    this.#parted.push(collisionOf(touch, 0, 0));
  }

  #endUnseen(touches: ReadonlySet<ContactPair>): void {
    for (const touch of touches) if (touch.seen !== this.world.tickCount) this.#end(touch);
  }

  /** Without a grip, the contact is a sensor's. */
  #note(
    first: LeafShape,
    second: LeafShape,
    point: Vec3,
    towards: Vec3,
    depth: number,
    grip: SurfaceProperties | undefined,
  ): void {
    const { world } = this;
    const a = Math.min(first.bodyId, second.bodyId);
    const b = Math.max(first.bodyId, second.bodyId);
    const normal = a === first.bodyId ? towards : scale(towards, -1);
    const damping = Math.max(first.collider.material.damping, second.collider.material.damping);
    if (damping) this.hasDamping = true;
    const seen = world.tickCount;
    this.#counts.set(a, this.contactCountOf(a) + this.#weight).set(b, this.contactCountOf(b) + this.#weight);
    const key = touchKey(a, b, !grip);
    const known = this.pairs.get(key);
    if (known) {
      if (depth > DEEP_OVERLAP) this.#strike(a, b);
      const first = known.seen !== seen;
      known.damping = first ? damping : Math.max(known.damping, damping);
      if (!first && !outranks(depth, point, known.depth, known.point)) return;
      known.point = point;
      known.normal = normal;
      known.depth = depth;
      known.seen = seen;
      return;
    }
    const one = world.body(a);
    const other = world.body(b);
    const speed = Math.max(0, dot(sub(velocityOf(one, point), velocityOf(other, point)), normal));
    if (depth + speed * world.tickInterval < -TOUCH_GAP) return;
    this.#strike(a, b);
    const rival = this.#beginning.get(key);
    if (rival) rival.damping = Math.max(rival.damping, damping);
    if (rival && !outranks(speed, point, rival.speed, rival.point)) return;
    const mobility =
      (one?.assembly.inverseMassAt(point, normal) ?? 0) + (other?.assembly.inverseMassAt(point, normal) ?? 0);
    const impulse = grip ? ((1 + grip.elasticity) * speed) / mobility : 0;
    const names = [one?.name ?? "world", other?.name ?? "world"] as const;
    const touch = { a, b, names, sensor: !grip, damping: rival?.damping ?? damping, point, normal, depth, seen };
    this.#beginning.set(key, collisionOf(touch, speed, impulse));
  }
}
