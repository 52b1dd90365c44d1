import type Jolt from "jolt-physics";
import { ORIGIN, type Pose } from "../math/pose";
import { type Tensor, traceOf } from "../math/tensor";
import { MAX_COORDINATE, METRES_PER_UNIT } from "../math/units";
import { Z, ZERO } from "../math/vec3";
import { prepareMeshes } from "./body-geometry";
import { Caster } from "./caster";
import { Constraint, type ConstraintEnd, type ConstraintSettings } from "./constraint";
import { type ContactHandler, ContactListener } from "./contact-listener";
import { JoltInstance, readVector } from "./instance";
import { JoltBody } from "./jolt-body";
import { Overlaps } from "./overlaps";
import { type BodyShape, type LeafShape, ShapeCache } from "./shape-cache";
import { ShapeTestCounter } from "./shape-tests";
import { loadState, saveState } from "./state";
import { type StepGroup, Stepper } from "./stepper";
import { createSystem, MAX_JOLT_BODIES, MOVING_LAYER, type SolverSettings, STATIC_LAYER } from "./system";

/** The body id that contacts and casts report for the ground. */
export const GROUND_ID = 0;

export interface JoltBodySettings {
  readonly leaves: readonly LeafShape[];
  readonly pose: Pose;
  readonly motion: "static" | "kinematic" | "dynamic";
  /** Whether torques and impulses can change the angular velocity. */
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

/** A Jolt body id is a slot index in the low bits, with an 8-bit sequence number above it. */
const SLOT_BITS = 23;
const SLOT_MASK = (1 << SLOT_BITS) - 1;

/**
 * One Jolt physics system, with its bodies and constraints. Jolt's results depend on body ids, so this class chooses
 * them from state that a snapshot stores: the lowest free slot, and the number of bodies ever created.
 */
export class JoltWorld {
  readonly caster: Caster;
  readonly overlaps: Overlaps;
  readonly shapeTests: ShapeTestCounter;
  /** True from before a tick's first substep until its contacts have been processed. The world's step sets it. */
  stepping = false;
  /** Set when a body is added, removed or woken, so that a cached list of awake bodies can be refreshed. */
  activeSetChanged = false;
  readonly #shapes: ShapeCache;
  readonly #activationListener: Jolt.BodyActivationListenerJS;
  readonly #system: Jolt.JoltInterface;
  readonly #physics: Jolt.PhysicsSystem;
  readonly #bodies: Jolt.BodyInterface;
  readonly #listener: ContactListener;
  readonly #stepper: Stepper;
  readonly #byAddress = new Map<number, JoltBody>();
  readonly #slots: (JoltBody | undefined)[] = [];
  readonly #constraints: Constraint[] = [];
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
    const bodyAt = (address: number): JoltBody => this.#byAddress.get(address) as JoltBody;
    const bodyWithId = (id: number): JoltBody => this.#slots[id & SLOT_MASK] as JoltBody;
    this.#listener = new ContactListener(jolt, this.#physics, bodyAt, bodyWithId);
    this.#activationListener = new jolt.api.BodyActivationListenerJS();
    this.#stepper = new Stepper(jolt, this.#system, this.#listener);
    this.#activationListener.OnBodyActivated = (id) => {
      this.activeSetChanged = true;
      this.#stepper.woken?.push(bodyWithId(jolt.api.HEAPU32[id / 4]));
    };
    this.#activationListener.OnBodyDeactivated = () => {};
    this.#physics.SetBodyActivationListener(this.#activationListener);
    this.shapeTests = new ShapeTestCounter(jolt, this.#physics, bodyWithId);
    this.caster = new Caster(jolt, this.#physics, bodyAt, bodyWithId, this.shapeTests);
    this.overlaps = new Overlaps(jolt, this.#physics, this.#shapes, bodyAt);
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

  /** Adds a body at rest. To recreate a body for `load`, pass its saved id. */
  add(settings: JoltBodySettings, id = this.#nextId()): JoltBody {
    const { leaves, motion, pose } = settings;
    const shape = this.#shapes.createBodyShape(leaves, motion === "dynamic");
    prepareMeshes(leaves, motion === "dynamic");
    return this.#create(id, shape, pose, motion === "static" ? undefined : settings);
  }

  idOf(body: JoltBody): number {
    return body.handle.GetID().GetIndexAndSequenceNumber();
  }

  addConstraint(settings: ConstraintSettings, first: ConstraintEnd, second: ConstraintEnd): Constraint {
    const constraint = new Constraint(this.jolt, settings, first, second);
    this.#physics.AddConstraint(constraint.handle);
    constraint.index = this.#constraints.push(constraint) - 1;
    return constraint;
  }

  /** Jolt moves its last constraint into the gap, so this list does the same. */
  removeConstraint(constraint: Constraint): void {
    this.#physics.RemoveConstraint(constraint.handle);
    this.jolt.wrappers.recordFree();
    const last = this.#constraints.pop() as Constraint;
    if (last === constraint) return;
    last.index = constraint.index;
    this.#constraints[constraint.index] = last;
  }

  /** Remove the body's constraints first. */
  remove(body: JoltBody): void {
    const slot = body.handle.GetID().GetIndex();
    this.#slots[slot] = undefined;
    this.activeSetChanged = true;
    this.#lowestFree = Math.min(this.#lowestFree, slot);
    this.#byAddress.delete(this.jolt.api.getPointer(body.handle));
    this.jolt.using(new this.jolt.api.BodyID(this.idOf(body)), (id) => {
      this.#bodies.RemoveBody(id);
      this.#bodies.DestroyBody(id);
    });
    this.jolt.wrappers.recordFree();
  }

  /**
   * Removes every constraint and body, last slot first, which leaves Jolt's free list in the order that refills
   * fastest.
   */
  clear(): void {
    for (const constraint of this.#constraints.toReversed()) this.removeConstraint(constraint);
    for (const body of this.#slots.toReversed()) if (body) this.remove(body);
  }

  /** Runs each group's substeps. Returns the reason if Jolt had to drop contacts. */
  step(groups: readonly StepGroup[], contacts: ContactHandler): string | undefined {
    this.#addedSinceStep = 0;
    this.freeUnusedShapes();
    try {
      return this.#stepper.step(groups, contacts);
    } catch (error) {
      return this.jolt.breaker.trip(error);
    }
  }

  /** Call this after all bodies have been rebuilt, so that edits and restores without a step cannot fill the heap. */
  freeUnusedShapes(): void {
    this.#shapes.freeIfDue();
  }

  save(): JoltWorldState {
    return { bytes: saveState(this.jolt, this.#physics), serial: this.#serial };
  }

  /** The world must contain the same bodies as at `save`, with the same ids. */
  load(state: JoltWorldState): void {
    loadState(this.jolt, this.#physics, state.bytes);
    this.#stepper.previousInterval = Number.NaN;
    this.#serial = state.serial;
    this.freeUnusedShapes();
  }

  /** A failed instance is left to the garbage collector, so that no later world reuses it. */
  dispose(): void {
    if (this.jolt.breaker.isTripped) return;
    this.clear();
    this.caster.dispose();
    this.overlaps.dispose();
    this.shapeTests.dispose();
    this.#shapes.free();
    this.jolt.api.destroy(this.#system);
    this.jolt.api.destroy(this.#activationListener);
    this.#listener.dispose();
    this.jolt.release();
  }

  #nextId(): number {
    while (this.#slots[this.#lowestFree]) this.#lowestFree++;
    if (this.#lowestFree >= MAX_JOLT_BODIES) throw new RangeError(`A world holds at most ${MAX_JOLT_BODIES} bodies.`);
    return this.#lowestFree | ((this.#serial++ % 255) << SLOT_BITS);
  }

  #create(id: number, { shape, subShapes }: BodyShape, pose: Pose, moving?: JoltBodySettings): JoltBody {
    const { jolt } = this;
    const { api } = jolt;
    const settings = new api.BodyCreationSettings(
      shape,
      jolt.point(pose.pos),
      jolt.rotation(pose.rot),
      { static: api.EMotionType_Static, kinematic: api.EMotionType_Kinematic, dynamic: api.EMotionType_Dynamic }[
        moving?.motion ?? "static"
      ],
      moving ? MOVING_LAYER : STATIC_LAYER,
    );
    shape.Release();
    // Manifold reduction would lose track of which sub-shape was touched. For a concave mesh, Jolt would also keep only
    // the four points with the widest gaps, and the mesh would rock on those.
    settings.mUseManifoldReduction = subShapes.length <= 1;
    // Without this, a sphere loses speed at every internal edge of a mesh.
    settings.mEnhancedInternalEdgeRemoval = subShapes.some(({ collider }) => collider.shape.type === "mesh");
    const inertiaScale = moving ? this.#setMotionProperties(settings, moving) : 0;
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
    const body = new JoltBody(jolt, this.#bodies, handle, subShapes);
    this.#slots[handle.GetID().GetIndex()] = body;
    this.activeSetChanged = true;
    this.#byAddress.set(api.getPointer(handle), body);
    // Stepping rebuilds the broad phase. Without a step, many additions make casts slow and exhaust the tree's nodes.
    if (++this.#addedSinceStep % 1024 === 0) this.#physics.OptimizeBroadPhase();
    return body;
  }

  /**
   * Jolt treats a small inertia as zero, and substitutes that of a one-metre sphere. So Jolt is given the tensor scaled
   * to a trace of 1, from which it finds the principal axes. Returns the scale factor to restore, in kg·m².
   */
  #setMotionProperties(settings: Jolt.BodyCreationSettings, body: JoltBodySettings): number {
    const { jolt } = this;
    const { inertia } = body;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = 0;
    settings.mMaxLinearVelocity = body.speedLimit * METRES_PER_UNIT;
    settings.mMaxAngularVelocity = body.spinLimit;
    if (body.leaves.length > 0 && body.motion === "dynamic")
      settings.mMotionQuality = jolt.api.EMotionQuality_LinearCast;
    settings.mOverrideMassProperties = jolt.api.EOverrideMassProperties_MassAndInertiaProvided;
    const trace = traceOf(inertia);
    const mass = settings.mMassPropertiesOverride;
    mass.mMass = body.mass;
    for (let column = 0; column < 3; column++)
      mass.mInertia.SetColumn3(column, jolt.vector(inertia[column], 1 / trace));
    return trace * METRES_PER_UNIT * METRES_PER_UNIT;
  }
}
