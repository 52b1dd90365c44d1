import type Jolt from "jolt-physics";
import { ORIGIN, type Pose } from "../math/pose";
import { type Tensor, traceOf } from "../math/tensor";
import { MAX_COORDINATE, METRES_PER_UNIT } from "../math/units";
import { Z, ZERO } from "../math/vec3";
import { Caster } from "./caster";
import { Constraint, type ConstraintEnd, type ConstraintSettings } from "./constraint";
import { type ContactHandler, ContactListener } from "./contact-listener";
import { JoltInstance, readVector } from "./instance";
import { JoltBody } from "./jolt-body";
import { Overlaps } from "./overlaps";
import { type BodyShape, type LeafShape, ShapeCache } from "./shape-cache";
import { loadState, saveState } from "./state";
import { type StepGroup, Stepper } from "./stepper";
import { createSystem, FIXED_LAYER, MAX_RIGIDS, MOVING_LAYER, type SolverSettings } from "./system";

/** What contacts and casts report in place of a body's id for the ground. */
export const GROUND_ID = 0;

export interface JoltBodySettings {
  readonly leaves: readonly LeafShape[];
  readonly pose: Pose;
  readonly motion: "pinned" | "kinematic" | "free";
  /** Whether anything can change its spin. */
  readonly canRotate: boolean;
  readonly mass: number;
  /** About the origin, in the local frame, in kg·unit². */
  readonly inertia: Tensor;
  /** units/s */
  readonly speedLimit: number;
  /** rad/s */
  readonly spinLimit: number;
}

export interface JoltWorldState {
  readonly bytes: Uint8Array;
  readonly serial: number;
}

/** A Jolt body id is a slot in its low bits, and above them 8 bits that tell the slot's tenants apart. */
const SLOT_BITS = 23;
const SLOT_MASK = (1 << SLOT_BITS) - 1;

/**
 * The bodies that Jolt moves and collides. Jolt's results depend on body ids, so ids are chosen
 * here, from state that a snapshot holds: the lowest free slot, and a count of bodies ever made.
 */
export class JoltWorld {
  readonly caster: Caster;
  readonly overlaps: Overlaps;
  /** From before a tick's first step until its contacts have been counted. The world sets it. */
  stepping = false;
  /** Set when a body comes, goes or wakes, for whoever keeps a list of those that are awake. */
  activeSetChanged = false;
  readonly #shapes: ShapeCache;
  readonly #alarm: Jolt.BodyActivationListenerJS;
  readonly #system: Jolt.JoltInterface;
  readonly #physics: Jolt.PhysicsSystem;
  readonly #bodies: Jolt.BodyInterface;
  readonly #listener: ContactListener;
  readonly #stepper: Stepper;
  readonly #byAddress = new Map<number, JoltBody>();
  readonly #slots: (JoltBody | undefined)[] = [];
  readonly #links: Constraint[] = [];
  #lowestFree = 0;
  #serial = 0;
  #addedSinceStep = 0;

  private constructor(
    readonly jolt: JoltInstance,
    solver: SolverSettings,
  ) {
    this.#system = createSystem(jolt, solver);
    this.#shapes = new ShapeCache(jolt);
    this.#physics = this.#system.GetPhysicsSystem();
    this.#bodies = this.#physics.GetBodyInterfaceNoLock();
    const rigidAt = (address: number): JoltBody => this.#byAddress.get(address) as JoltBody;
    this.#listener = new ContactListener(jolt, this.#physics, rigidAt);
    this.#alarm = new jolt.api.BodyActivationListenerJS();
    this.#stepper = new Stepper(jolt, this.#system, this.#listener);
    this.#alarm.OnBodyActivated = (id) => {
      this.activeSetChanged = true;
      this.#stepper.woken?.push(this.#slots[jolt.api.HEAPU32[id / 4] & SLOT_MASK] as JoltBody);
    };
    this.#alarm.OnBodyDeactivated = () => {};
    this.#physics.SetBodyActivationListener(this.#alarm);
    this.caster = new Caster(jolt, this.#physics, rigidAt);
    this.overlaps = new Overlaps(jolt, this.#physics, this.#shapes, rigidAt);
  }

  static async create(solver: SolverSettings): Promise<JoltWorld> {
    return new JoltWorld(await JoltInstance.acquire(), solver);
  }

  addGround(leaf: LeafShape, id = this.#nextId()): JoltBody {
    const { jolt } = this;
    // Jolt's plane ends at its bounds. At the default speed limit, a body takes eight years to reach these.
    const halfExtent = 1e5 * MAX_COORDINATE * METRES_PER_UNIT;
    // The bindings drop every argument that follows an undefined one.
    const noMaterial = jolt.api.wrapPointer(0, jolt.api.PhysicsMaterial);
    const shape = jolt.using(
      new jolt.api.Plane(jolt.vector(Z), 0),
      (plane) => new jolt.api.PlaneShape(plane, noMaterial, halfExtent),
    );
    shape.AddRef();
    return this.#create(id, { shape, subShapes: [leaf] }, ORIGIN);
  }

  /** Adds a body at rest. To bring one back for `load`, pass the id that it had. */
  add(settings: JoltBodySettings, id = this.#nextId()): JoltBody {
    const { leaves, motion, pose } = settings;
    const collider = this.#shapes.collider(leaves, motion === "free");
    return this.#create(id, collider, pose, motion === "pinned" ? undefined : settings);
  }

  idOf(rigid: JoltBody): number {
    return rigid.handle.GetID().GetIndexAndSequenceNumber();
  }

  addConstraint(settings: ConstraintSettings, first: ConstraintEnd, second: ConstraintEnd): Constraint {
    const link = new Constraint(this.jolt, settings, first, second);
    this.#physics.AddConstraint(link.handle);
    link.index = this.#links.push(link) - 1;
    return link;
  }

  /** Jolt fills the gap with its last constraint, and the list here follows it. */
  removeConstraint(link: Constraint): void {
    this.#physics.RemoveConstraint(link.handle);
    const last = this.#links.pop() as Constraint;
    if (last === link) return;
    last.index = link.index;
    this.#links[link.index] = last;
  }

  /** Its links must be removed first. */
  remove(rigid: JoltBody): void {
    const slot = rigid.handle.GetID().GetIndex();
    this.#slots[slot] = undefined;
    this.activeSetChanged = true;
    this.#lowestFree = Math.min(this.#lowestFree, slot);
    this.#byAddress.delete(this.jolt.api.getPointer(rigid.handle));
    this.jolt.using(new this.jolt.api.BodyID(this.idOf(rigid)), (id) => {
      this.#bodies.RemoveBody(id);
      this.#bodies.DestroyBody(id);
    });
  }

  /** Removes everything, last slot first, which leaves Jolt's list of free slots in the order that refills fastest. */
  clear(): void {
    for (const link of this.#links.toReversed()) this.removeConstraint(link);
    for (const rigid of this.#slots.toReversed()) if (rigid) this.remove(rigid);
  }

  /** Takes each group through its steps. It gives the reason if Jolt had to drop contacts. */
  step(groups: readonly StepGroup[], contacts: ContactHandler): string | undefined {
    this.#addedSinceStep = 0;
    this.freeUnusedShapes();
    try {
      return this.#stepper.step(groups, contacts);
    } catch (error) {
      return this.jolt.breaker.trip(error);
    }
  }

  /** Call it once all bodies have been rebuilt, so that edits and restores without a step cannot fill the heap. */
  freeUnusedShapes(): void {
    this.#shapes.tidy();
  }

  save(): JoltWorldState {
    return { bytes: saveState(this.jolt, this.#physics), serial: this.#serial };
  }

  /** The space must hold the bodies that it held at `save`, under the same ids. */
  load(state: JoltWorldState): void {
    loadState(this.jolt, this.#physics, state.bytes);
    this.#stepper.previousInterval = Number.NaN;
    this.#serial = state.serial;
    this.freeUnusedShapes();
  }

  /** An instance that has failed is left to the garbage collector, so that no later world gets it. */
  dispose(): void {
    if (this.jolt.breaker.isTripped) return;
    this.clear();
    this.caster.dispose();
    this.overlaps.dispose();
    this.#shapes.free();
    this.jolt.api.destroy(this.#system);
    this.jolt.api.destroy(this.#alarm);
    this.#listener.dispose();
    this.jolt.release();
  }

  #nextId(): number {
    while (this.#slots[this.#lowestFree]) this.#lowestFree++;
    if (this.#lowestFree >= MAX_RIGIDS) throw new RangeError(`A world has room for ${MAX_RIGIDS} bodies.`);
    return this.#lowestFree | ((this.#serial++ % 255) << SLOT_BITS);
  }

  #create(id: number, { shape, subShapes }: BodyShape, pose: Pose, moving?: JoltBodySettings): JoltBody {
    const { jolt } = this;
    const { api } = jolt;
    const settings = new api.BodyCreationSettings(
      shape,
      jolt.point(pose.pos),
      jolt.rotation(pose.rot),
      { pinned: api.EMotionType_Static, kinematic: api.EMotionType_Kinematic, free: api.EMotionType_Dynamic }[
        moving?.motion ?? "pinned"
      ],
      moving ? MOVING_LAYER : FIXED_LAYER,
    );
    shape.Release();
    // Merged contacts would lose track of which shape of a group was touched. Of a concave mesh's
    // many points, Jolt would also keep the four with the widest gaps, and the mesh would rock on those.
    settings.mUseManifoldReduction = subShapes.length <= 1;
    // Without this, a ball loses speed at every seam of a mesh.
    settings.mEnhancedInternalEdgeRemoval = subShapes.some(({ collider: piece }) => piece.shape.type === "mesh");
    const inertiaScale = moving ? this.#describeMotion(settings, moving) : 0;
    const handle = jolt.using(new api.BodyID(id), (bodyId) => this.#bodies.CreateBodyWithID(bodyId, settings));
    api.destroy(settings);
    if (moving) {
      const motion = handle.GetMotionProperties();
      const inverse = jolt.vector(
        moving.canRotate ? readVector(motion.GetInverseInertiaDiagonal(), inertiaScale) : ZERO,
      );
      motion.SetInverseInertia(inverse, motion.GetInertiaRotation());
    }
    this.#bodies.AddBody(handle.GetID(), moving ? api.EActivation_Activate : api.EActivation_DontActivate);
    const rigid = new JoltBody(jolt, this.#bodies, handle, subShapes);
    this.#slots[handle.GetID().GetIndex()] = rigid;
    this.activeSetChanged = true;
    this.#byAddress.set(api.getPointer(handle), rigid);
    // Jolt's tree is tidied by stepping. Without that, many additions make casts slow and exhaust its nodes.
    if (++this.#addedSinceStep % 1024 === 0) this.#physics.OptimizeBroadPhase();
    return rigid;
  }

  /**
   * Jolt takes a small inertia for none at all, and substitutes a one-metre ball's. So it is given
   * one of order 1 to find the principal axes from; the result is the factor, in kg·m², to put back.
   */
  #describeMotion(settings: Jolt.BodyCreationSettings, rigid: JoltBodySettings): number {
    const { jolt } = this;
    const { inertia } = rigid;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = 0;
    settings.mMaxLinearVelocity = rigid.speedLimit * METRES_PER_UNIT;
    settings.mMaxAngularVelocity = rigid.spinLimit;
    if (rigid.leaves.length > 0 && rigid.motion === "free")
      settings.mMotionQuality = jolt.api.EMotionQuality_LinearCast;
    settings.mOverrideMassProperties = jolt.api.EOverrideMassProperties_MassAndInertiaProvided;
    const trace = traceOf(inertia);
    const mass = settings.mMassPropertiesOverride;
    mass.mMass = rigid.mass;
    for (let column = 0; column < 3; column++)
      mass.mInertia.SetColumn3(column, jolt.vector(inertia[column], 1 / trace));
    return trace * METRES_PER_UNIT * METRES_PER_UNIT;
  }
}
