import type Jolt from "jolt-physics";
import { add, scale, type Vec3, ZERO } from "../math/vec3";
import { METRES_PER_UNIT } from "../units";
import { type JoltInstance, readVector } from "./instance";
import type { Rigid } from "./rigid";
import { MAX_CONTACTS } from "./system";

/** Two shapes that touch, or may within this step. Valid only during the call that it is passed to. */
export interface Manifold {
  /** The middle of the contact patch. */
  point(): Vec3;
  /** From the first body towards the second. */
  normal(): Vec3;
  /** The overlap in units; negative across a gap. */
  depth(): number;
  setSurface(friction: number, restitution: number): void;
  /** Lets the two pass through each other. */
  ignore(): void;
}

/** Runs inside Jolt's step: it must neither throw nor change the world. */
export type ContactHandler = (firstId: number, secondId: number, manifold: Manifold) => void;

/** Passes each of a step's contacts to a handler before Jolt solves it. */
export class ContactListener implements Manifold {
  readonly #listener: Jolt.ContactListenerJS;
  #handler: ContactHandler | undefined;
  #manifold!: Jolt.ContactManifold;
  #settings!: Jolt.ContactSettings;
  #count = 0;

  constructor(
    private readonly jolt: JoltInstance,
    physics: Jolt.PhysicsSystem,
    rigidAt: (address: number) => Rigid,
  ) {
    const { api } = jolt;
    const onContact = (first: number, second: number, manifold: number, settings: number): void => {
      this.#count++;
      this.#manifold = api.wrapPointer(manifold, api.ContactManifold);
      this.#settings = api.wrapPointer(settings, api.ContactSettings);
      const a = rigidAt(first);
      const b = rigidAt(second);
      this.#handler?.(
        a.onlyBodyId ?? a.bodyIdAt(this.#manifold.mSubShapeID1),
        b.onlyBodyId ?? b.bodyIdAt(this.#manifold.mSubShapeID2),
        this,
      );
    };
    this.#listener = new api.ContactListenerJS();
    this.#listener.OnContactValidate = () => api.ValidateResult_AcceptAllContactsForThisBodyPair;
    this.#listener.OnContactAdded = onContact;
    this.#listener.OnContactPersisted = onContact;
    this.#listener.OnContactRemoved = () => {};
    physics.SetContactListener(this.#listener);
  }

  during(handler: ContactHandler, substeps: number, step: () => void): void {
    this.#handler = handler;
    this.#count = 0;
    step();
    // Past its limit Jolt drops contacts without a word, and bodies fall through the floor.
    if (this.#count >= MAX_CONTACTS * substeps)
      throw new RangeError(`The world has more than ${MAX_CONTACTS} contacts at once.`);
  }

  point(): Vec3 {
    const count = this.#manifold.mRelativeContactPointsOn1.size();
    let sum = ZERO;
    for (let i = 0; i < count; i++) {
      sum = add(sum, readVector(this.#manifold.GetWorldSpaceContactPointOn1(i), METRES_PER_UNIT));
      sum = add(sum, readVector(this.#manifold.GetWorldSpaceContactPointOn2(i), METRES_PER_UNIT));
    }
    return scale(sum, 0.5 / count);
  }

  normal(): Vec3 {
    return readVector(this.#manifold.mWorldSpaceNormal);
  }

  depth(): number {
    return this.#manifold.mPenetrationDepth / METRES_PER_UNIT;
  }

  setSurface(friction: number, restitution: number): void {
    this.#settings.mCombinedFriction = friction;
    this.#settings.mCombinedRestitution = restitution;
  }

  ignore(): void {
    this.#settings.mIsSensor = true;
  }

  dispose(): void {
    this.jolt.api.destroy(this.#listener);
  }
}
