import type Jolt from "jolt-physics";
import type { Bounds } from "../math/bounds";
import type { Motion, Pose } from "../math/pose";
import { normalizeInPlace, type Quat, quat, type ScratchQuat } from "../math/quat";
import { METRES_PER_UNIT } from "../math/units";
import { add, addScaledInto, crossInto, type Scratch, scale, scratch, type Vec3, ZERO } from "../math/vec3";
import type { JoltInstance } from "./instance";
import type { LeafShape } from "./shape-cache";
import type { WorkAccount } from "./work-account";

// Field offsets in Jolt's `Body` and `MotionProperties`, in 4-byte words. Reading the heap is twenty times faster than
// calling the getters. test/engine/jolt-layout.test.js compares the two.
const BODY = { position: 0, rotation: 4, boundsMin: 8, boundsMax: 12 };
const MOTION = { velocity: 0, angVel: 4, force: 16, activeIndex: 28, sleepTimer: 44 };
/** The offset in `MotionProperties` of the velocity iteration override, in bytes. */
const ITERATIONS_BYTE = 123;
const INACTIVE = -1;
/** The words that Jolt clears when it deactivates and reactivates a body. */
const SUSPENDED_WORDS = [0, 1, 2].flatMap((i) => [MOTION.velocity + i, MOTION.angVel + i]).concat(MOTION.sleepTimer);

const PEEKED: Motion = { pos: scratch(), rot: quat(1, 0, 0, 0), vel: scratch(), angVel: scratch() };
const PEEKED_AT_REST: Motion = { pos: PEEKED.pos, rot: PEEKED.rot, vel: ZERO, angVel: ZERO };
const LEVER = scratch();
const TEMPORARY = scratch();
const PEEKED_ANG_VEL = scratch();
const PEEKED_ROTATION = quat(1, 0, 0, 0);

/** One Jolt body, in the engine's units. Its origin is its centre of mass. */
export class JoltBody {
  /** The ids of the engine's bodies that contribute a shape. */
  readonly bodyIds: readonly number[];
  /** Called for each contact during Jolt's step, before the contact is solved. */
  contactObserver: { onContact(): void } | undefined;
  /** Set for the length of a step, if the work on this body is charged for. */
  account: WorkAccount | undefined;
  /** The bits of a sub-shape id that select a child of the compound shape. */
  readonly #childMask: number;
  readonly #bytes: Uint8Array;
  readonly #floats: Float32Array;
  readonly #ints: Int32Array;
  readonly #body: number;
  /** The word address of the motion properties, or 0 for a static body, which has none. */
  readonly #motion: number;
  /** The saved `SUSPENDED_WORDS`, while the body is suspended. */
  #suspended: number[] | undefined;

  constructor(
    private readonly jolt: JoltInstance,
    private readonly bodies: Jolt.BodyInterface,
    readonly handle: Jolt.Body,
    /** The leaf for each child of the compound shape. */
    readonly subShapes: readonly LeafShape[],
  ) {
    this.bodyIds = [...new Set(subShapes.map((leaf) => leaf.bodyId))];
    this.#childMask = subShapes.length > 1 ? -1 >>> Math.clz32(subShapes.length - 1) : 0;
    this.#bytes = jolt.api.HEAPU8;
    this.#floats = jolt.api.HEAPF32;
    this.#ints = jolt.api.HEAP32;
    this.#body = jolt.api.getPointer(handle) >> 2;
    this.#motion = handle.IsStatic() ? 0 : jolt.api.getPointer(handle.GetMotionProperties()) >> 2;
  }

  get pos(): Vec3 {
    return this.#readLength(scratch(), this.#body + BODY.position);
  }

  get rot(): Quat {
    return this.#readRotation(quat(1, 0, 0, 0));
  }

  get vel(): Vec3 {
    return this.#motion ? this.#readLength(scratch(), this.#motion + MOTION.velocity) : ZERO;
  }

  set vel(v: Vec3) {
    this.#write(MOTION.velocity, v, METRES_PER_UNIT);
  }

  /** World axes, rad/s. */
  get angVel(): Vec3 {
    return this.#motion ? this.#read(scratch(), this.#motion + MOTION.angVel) : ZERO;
  }

  set angVel(v: Vec3) {
    this.#write(MOTION.angVel, v, 1);
  }

  /** Returns the body's motion in a temporary, valid until the next `peek` of any body. */
  peek(): Motion {
    this.#readLength(PEEKED.pos, this.#body + BODY.position);
    this.#readRotation(PEEKED.rot);
    if (!this.#motion) return PEEKED_AT_REST;
    this.#readLength(PEEKED.vel, this.#motion + MOTION.velocity);
    this.#read(PEEKED.angVel, this.#motion + MOTION.angVel);
    return PEEKED;
  }

  /** Returns `rot` in a temporary, valid until the next call on any body. */
  peekRotation(): Quat {
    return this.#readRotation(PEEKED_ROTATION);
  }

  /** Returns `angVel` in a temporary, valid until the next call on any body. */
  peekAngVel(): Vec3 {
    return this.#motion ? this.#read(PEEKED_ANG_VEL, this.#motion + MOTION.angVel) : ZERO;
  }

  /** Moves a non-static body and updates its bounds. The sleep timer is preserved. */
  moveTo({ pos, rot }: Pose): void {
    const { jolt } = this;
    const floats = this.#floats;
    const timer = floats[this.#motion + MOTION.sleepTimer];
    this.bodies.SetPositionAndRotation(
      this.handle.GetID(),
      jolt.point(pos),
      jolt.rotation(rot),
      jolt.api.EActivation_DontActivate,
    );
    floats[this.#motion + MOTION.sleepTimer] = timer;
  }

  /** Does not update the bounds, so use it only for a tiny rotation. */
  overwriteRotation({ w, x, y, z }: Quat): void {
    this.#floats.set([x, y, z, w], this.#body + BODY.rotation);
  }

  get isSuspended(): boolean {
    return this.#suspended !== undefined;
  }

  /** Excludes an awake body from Jolt's steps, until `resume` restores it unchanged. */
  suspend(): void {
    if (!this.awake) return;
    this.#suspended = SUSPENDED_WORDS.map((word) => this.#floats[this.#motion + word]);
    this.bodies.DeactivateBody(this.handle.GetID());
  }

  resume(): void {
    const saved = this.#suspended;
    if (!saved) return;
    this.bodies.ActivateBody(this.handle.GetID());
    for (let i = 0; i < saved.length; i++) this.#floats[this.#motion + SUSPENDED_WORDS[i]] = saved[i];
    this.#suspended = undefined;
  }

  /** Returns (point − pos) × v in a temporary, valid until the next call on any body. */
  peekMoment(point: Vec3, v: Vec3): Vec3 {
    return crossInto(LEVER, this.#leverTo(point), v);
  }

  velocityAt(point: Vec3): Vec3 {
    if (!this.#motion) return ZERO;
    const tangential = crossInto(LEVER, this.#read(TEMPORARY, this.#motion + MOTION.angVel), this.#leverTo(point));
    return add(this.#readLength(TEMPORARY, this.#motion + MOTION.velocity), tangential);
  }

  get awake(): boolean {
    return this.#motion !== 0 && this.#ints[this.#motion + MOTION.activeIndex] !== INACTIVE;
  }

  /** The world-aligned bounding box. */
  get bounds(): Bounds {
    return [
      this.#readLength(scratch(), this.#body + BODY.boundsMin),
      this.#readLength(scratch(), this.#body + BODY.boundsMax),
    ];
  }

  /** Jolt's saved state does not include this setting. */
  setIterations(count: number): void {
    if (this.#motion) this.#bytes[4 * this.#motion + ITERATIONS_BYTE] = count;
  }

  /** The force from `setForce`. Jolt clears it after each step. */
  get force(): Vec3 {
    return scale(this.peekForce(), 1);
  }

  /** Returns `force` in a temporary, valid until the next call on any body. */
  peekForce(): Vec3 {
    return this.#motion ? this.#readLength(TEMPORARY, this.#motion + MOTION.force) : ZERO;
  }

  /** Sets the force at the centre of mass for the next step, in kg·unit/s². */
  setForce(force: Vec3): void {
    this.#write(MOTION.force, force, METRES_PER_UNIT);
  }

  /** Puts the body to sleep, which zeroes its velocity. */
  sleep(): void {
    if (this.awake) this.bodies.DeactivateBody(this.handle.GetID());
  }

  /** Wakes the body, and resets its sleep timer. */
  wake(): void {
    if (!this.#motion) return;
    if (this.awake) this.#floats[this.#motion + MOTION.sleepTimer] = 0;
    else this.bodies.ActivateBody(this.handle.GetID());
  }

  leafAt(subShapeId: number): LeafShape {
    return this.subShapes[subShapeId & this.#childMask];
  }

  #leverTo(point: Vec3): Vec3 {
    return addScaledInto(LEVER, point, this.#readLength(LEVER, this.#body + BODY.position), -1);
  }

  #read(out: Scratch, at: number): Vec3 {
    const floats = this.#floats;
    out.x = floats[at];
    out.y = floats[at + 1];
    out.z = floats[at + 2];
    return out;
  }

  #readLength(out: Scratch, at: number): Vec3 {
    const floats = this.#floats;
    const factor = 1 / METRES_PER_UNIT;
    out.x = floats[at] * factor;
    out.y = floats[at + 1] * factor;
    out.z = floats[at + 2] * factor;
    return out;
  }

  #readRotation(out: ScratchQuat): Quat {
    const floats = this.#floats;
    const at = this.#body + BODY.rotation;
    out.x = floats[at];
    out.y = floats[at + 1];
    out.z = floats[at + 2];
    out.w = floats[at + 3];
    return normalizeInPlace(out);
  }

  #write(offset: number, v: Vec3, factor: number): void {
    if (!this.#motion) return;
    const at = this.#motion + offset;
    this.#floats[at] = v.x * factor;
    this.#floats[at + 1] = v.y * factor;
    this.#floats[at + 2] = v.z * factor;
  }
}
