import type Jolt from "jolt-physics";
import { METRES_PER_UNIT } from "../math/units";
import { type Vec3, vec3 } from "../math/vec3";
import { GhostCollisionFilter } from "./ghost-collisions";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import { RayCaster } from "./ray-caster";
import type { LeafShape } from "./shape-cache";
import { ShapeHit } from "./shape-hit";

/** The contact between two shapes that touch, or may touch within this step. Valid only during the callback. */
export interface Manifold {
  /** The centre of the contact patch. */
  point(): Vec3;
  /** From the first shape towards the second. */
  normal(): Vec3;
  /** The penetration depth in units; negative if the shapes are separated. */
  depth(): number;
  setSurface(friction: number, restitution: number): void;
}

/** The methods run inside Jolt's step, so they must not throw or change the world. */
export interface ContactHandler {
  /** Jolt caches the answer while the two bodies keep their relative pose. */
  mayTouch(first: LeafShape, second: LeafShape): boolean;
  onContact(first: LeafShape, second: LeafShape, manifold: Manifold): void;
}

// Field offsets in Jolt's `ContactManifold` and `ContactSettings`, in 4-byte words. A list of points starts with its
// length, and its entries start four words later.
const MANIFOLD = { base: 0, normal: 4, depth: 8, subShapes: 9, firstPoints: 12, secondPoints: 272 };
const SETTINGS = { friction: 0, restitution: 1 };

/** Passes each of a step's contacts to a handler before Jolt solves it. */
export class ContactListener implements Manifold {
  /** The number of contacts since the last call of `listen`. */
  count = 0;
  /** The length of the step that Jolt is taking, in seconds. */
  interval = 0;
  readonly #listener: Jolt.ContactListenerJS;
  readonly #ghostFilter: GhostCollisionFilter;
  readonly #floats: Float32Array;
  readonly #words: Uint32Array;
  #handler!: ContactHandler;
  #manifold = 0;
  #settings = 0;

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    bodyAt: (address: number) => JoltBody,
    bodyWithId: (id: number) => JoltBody,
  ) {
    const { api } = jolt;
    this.#floats = api.HEAPF32;
    this.#words = api.HEAPU32;
    const onContact = (first: number, second: number, manifold: number, settings: number): void => {
      this.count++;
      const one = bodyAt(first);
      const other = bodyAt(second);
      one.account?.addContact(other.account);
      other.account?.addContact(one.account);
      one.contactObserver?.onContact();
      other.contactObserver?.onContact();
      this.#manifold = manifold / 4;
      this.#settings = settings / 4;
      const at = this.#manifold + MANIFOLD.subShapes;
      this.#handler.onContact(one.leafAt(this.#words[at]), other.leafAt(this.#words[at + 1]), this);
    };
    const mayTouch = (first: LeafShape, second: LeafShape): boolean => this.#handler.mayTouch(first, second);
    const hit = new ShapeHit(jolt);
    this.#ghostFilter = new GhostCollisionFilter(jolt, hit, new RayCaster(jolt, physics, bodyWithId), mayTouch);
    this.#listener = new api.ContactListenerJS();
    this.#listener.OnContactValidate = (first, second, _, address) => {
      const one = bodyAt(first);
      const other = bodyAt(second);
      // A contact would wake a suspended body, which would then be stepped twice in this tick.
      if (one.isSuspended || other.isSuspended) return api.ValidateResult_RejectAllContactsForThisBodyPair;
      hit.moveTo(address);
      const leaf = one.leafAt(hit.subShape(0));
      const otherLeaf = other.leafAt(hit.subShape(1));
      // The hits of a linear cast depend on the order of bodies, so they are not counted.
      if ((one.account ?? other.account) && !hit.isCast) {
        one.account?.addHit(other.account, leaf, otherLeaf, hit.depth);
        other.account?.addHit(one.account, leaf, otherLeaf, hit.depth);
      }
      const accepted = mayTouch(leaf, otherLeaf) && this.#ghostFilter.validate(one, other, this.interval);
      return accepted ? api.ValidateResult_AcceptContact : api.ValidateResult_RejectContact;
    };
    this.#listener.OnContactAdded = onContact;
    this.#listener.OnContactPersisted = onContact;
    this.#listener.OnContactRemoved = () => {};
    physics.SetContactListener(this.#listener);
  }

  listen(handler: ContactHandler): void {
    this.#handler = handler;
    this.count = 0;
  }

  point(): Vec3 {
    return vec3(this.#centreOnAxis(0), this.#centreOnAxis(1), this.#centreOnAxis(2));
  }

  normal(): Vec3 {
    const at = this.#manifold + MANIFOLD.normal;
    return vec3(this.#floats[at], this.#floats[at + 1], this.#floats[at + 2]);
  }

  depth(): number {
    return this.#floats[this.#manifold + MANIFOLD.depth] / METRES_PER_UNIT;
  }

  setSurface(friction: number, restitution: number): void {
    this.#floats[this.#settings + SETTINGS.friction] = friction;
    this.#floats[this.#settings + SETTINGS.restitution] = restitution;
  }

  dispose(): void {
    this.#ghostFilter.dispose();
    this.jolt.api.destroy(this.#listener);
  }

  #centreOnAxis(axis: number): number {
    const floats = this.#floats;
    const count = this.#words[this.#manifold + MANIFOLD.firstPoints];
    const at = this.#manifold + axis;
    let sum = 0;
    for (let i = 1; i <= count; i++) sum += floats[at + MANIFOLD.firstPoints + 4 * i];
    for (let i = 1; i <= count; i++) sum += floats[at + MANIFOLD.secondPoints + 4 * i];
    return (floats[at + MANIFOLD.base] + sum / (2 * count)) / METRES_PER_UNIT;
  }
}
