import type Jolt from "jolt-physics";
import { METRES_PER_UNIT } from "../math/units";
import { type Vec3, vec3 } from "../math/vec3";
import { Seams } from "./ghost-collisions";
import type { JoltInstance } from "./instance";
import type { JoltBody } from "./jolt-body";
import { RayCaster } from "./ray-caster";
import type { LeafShape } from "./shape-cache";
import { ShapeHit } from "./shape-hit";

/** Two shapes that touch, or may within this step. Valid only during the call that it is passed to. */
export interface Manifold {
  /** The middle of the contact patch. */
  point(): Vec3;
  /** From the first shape towards the second. */
  normal(): Vec3;
  /** The overlap in units; negative across a gap. */
  depth(): number;
  setSurface(friction: number, restitution: number): void;
}

/** Runs inside Jolt's step: it must neither throw nor change the world. */
export interface ContactHandler {
  /** Jolt remembers the answer while the two stay as they are. */
  mayTouch(first: LeafShape, second: LeafShape): boolean;
  onContact(first: LeafShape, second: LeafShape, manifold: Manifold): void;
}

// Where Jolt's structures keep things, in 4-byte words. A list of points is its length, and four words on its entries.
const MANIFOLD = { base: 0, normal: 4, depth: 8, subShapes: 9, firstPoints: 12, secondPoints: 272 };
const SETTINGS = { friction: 0, restitution: 1 };

/** Passes each of a step's contacts to a handler before Jolt solves it. */
export class ContactListener implements Manifold {
  /** How many contacts there have been since `listen`. */
  count = 0;
  /** The length of the step that Jolt is taking, in seconds. */
  interval = 0;
  readonly #listener: Jolt.ContactListenerJS;
  readonly #seams: Seams;
  readonly #floats: Float32Array;
  readonly #words: Uint32Array;
  #handler!: ContactHandler;
  #manifold = 0;
  #settings = 0;

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    rigidAt: (address: number) => JoltBody,
  ) {
    const { api } = jolt;
    this.#floats = api.HEAPF32;
    this.#words = api.HEAPU32;
    const leaf = (body: number, word: number): LeafShape => rigidAt(body).leafAt(this.#words[word]);
    const onContact = (first: number, second: number, manifold: number, settings: number): void => {
      this.count++;
      rigidAt(first).contactObserver?.onContact();
      rigidAt(second).contactObserver?.onContact();
      this.#manifold = manifold / 4;
      this.#settings = settings / 4;
      const at = this.#manifold + MANIFOLD.subShapes;
      this.#handler.onContact(leaf(first, at), leaf(second, at + 1), this);
    };
    const mayTouch = (first: LeafShape, second: LeafShape): boolean => this.#handler.mayTouch(first, second);
    const hit = new ShapeHit(jolt);
    this.#seams = new Seams(jolt, hit, new RayCaster(jolt, physics, rigidAt), mayTouch);
    this.#listener = new api.ContactListenerJS();
    this.#listener.OnContactValidate = (first, second, _, address) => {
      const one = rigidAt(first);
      const other = rigidAt(second);
      // A contact would wake a suspended body, which would then be stepped twice in this tick.
      if (one.isSuspended || other.isSuspended) return api.ValidateResult_RejectAllContactsForThisBodyPair;
      hit.moveTo(address);
      const accepted =
        mayTouch(one.leafAt(hit.subShape(0)), other.leafAt(hit.subShape(1))) &&
        this.#seams.mend(one, other, this.interval);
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
    return vec3(this.#middle(0), this.#middle(1), this.#middle(2));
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
    this.#seams.dispose();
    this.jolt.api.destroy(this.#listener);
  }

  #middle(axis: number): number {
    const floats = this.#floats;
    const count = this.#words[this.#manifold + MANIFOLD.firstPoints];
    const at = this.#manifold + axis;
    let sum = 0;
    for (let i = 1; i <= count; i++) sum += floats[at + MANIFOLD.firstPoints + 4 * i];
    for (let i = 1; i <= count; i++) sum += floats[at + MANIFOLD.secondPoints + 4 * i];
    return (floats[at + MANIFOLD.base] + sum / (2 * count)) / METRES_PER_UNIT;
  }
}
