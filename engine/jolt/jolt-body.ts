import type Jolt from "jolt-physics";
import type { Bounds } from "../math/bounds";
import type { Motion, Pose } from "../math/pose";
import { normalizeInPlace, type Quat, quat, type ScratchQuat } from "../math/quat";
import { METRES_PER_UNIT } from "../math/units";
import { add, addScaledInto, crossInto, type Scratch, scale, scratch, type Vec3, ZERO } from "../math/vec3";
import type { JoltInstance } from "./instance";
import type { LeafShape } from "./shape-cache";

// Where Jolt keeps a body's state, in 4-byte words. Reading the heap is twenty times faster than
// its getters. test/engine/jolt-layout.test.js compares the two.
const BODY = { position: 0, rotation: 4, boundsMin: 8, boundsMax: 12 };
const MOTION = { velocity: 0, spin: 4, force: 16, activeIndex: 28, sleepTimer: 44 };
/** The same, in bytes. */
const ITERATIONS_BYTE = 123;
const INACTIVE = -1;
/** What Jolt clears when it deactivates a body and activates it again. */
const SUSPENDED_WORDS = [0, 1, 2].flatMap((i) => [MOTION.velocity + i, MOTION.spin + i]).concat(MOTION.sleepTimer);

const PEEKED: Motion = { pos: scratch(), rot: quat(1, 0, 0, 0), vel: scratch(), angVel: scratch() };
const PEEKED_AT_REST: Motion = { pos: PEEKED.pos, rot: PEEKED.rot, vel: ZERO, angVel: ZERO };
const LEVER = scratch();
const PART = scratch();
const PEEKED_SPIN = scratch();
const PEEKED_ROTATION = quat(1, 0, 0, 0);

/** One Jolt body, in the engine's units. Its origin is its mass centre. */
export class JoltBody {
  /** The ids of the bodies that have a shape in it. */
  readonly bodyIds: readonly number[];
  /** Hears of each of its contacts, within Jolt's step and before the contact is solved. */
  contactObserver: { onContact(): void } | undefined;
  /** The bits of a sub-shape's id that tell which of the compound's children it is in. */
  readonly #childMask: number;
  readonly #bytes: Uint8Array;
  readonly #floats: Float32Array;
  readonly #ints: Int32Array;
  readonly #body: number;
  /** Where the motion properties are, or 0 for a fixed body, which has none. */
  readonly #motion: number;
  /** While it is suspended: its velocity, its spin and its sleep timer, as Jolt had them. */
  #suspended: number[] | undefined;

  constructor(
    private readonly jolt: JoltInstance,
    private readonly bodies: Jolt.BodyInterface,
    readonly handle: Jolt.Body,
    /** The leaf that each of its shape's children stands for. */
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
    return this.#motion ? this.#read(scratch(), this.#motion + MOTION.spin) : ZERO;
  }

  set angVel(v: Vec3) {
    this.#write(MOTION.spin, v, 1);
  }

  /** `pos`, `rot`, `vel` and `spin`, in a temporary that is good until the next peek at any body. */
  peek(): Motion {
    this.#readLength(PEEKED.pos, this.#body + BODY.position);
    this.#readRotation(PEEKED.rot);
    if (!this.#motion) return PEEKED_AT_REST;
    this.#readLength(PEEKED.vel, this.#motion + MOTION.velocity);
    this.#read(PEEKED.angVel, this.#motion + MOTION.spin);
    return PEEKED;
  }

  /** `rot`, in a temporary that is good until the next call on any body. */
  peekRotation(): Quat {
    return this.#readRotation(PEEKED_ROTATION);
  }

  /** `spin`, in a temporary that is good until the next call on any body. */
  peekAngVel(): Vec3 {
    return this.#motion ? this.#read(PEEKED_SPIN, this.#motion + MOTION.spin) : ZERO;
  }

  /** Moves a body that is not pinned, and its bounds with it. The time that it has lain still is kept. */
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

  /** Only for a turn that is too small to change the body's bounds. */
  overwriteRotation({ w, x, y, z }: Quat): void {
    this.#floats.set([x, y, z, w], this.#body + BODY.rotation);
  }

  get isSuspended(): boolean {
    return this.#suspended !== undefined;
  }

  /** Takes a body that is awake out of Jolt's steps, until `resume` puts it back as it was. */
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

  /** (point − pos) × v, in a temporary that is good until the next call on any body. */
  peekMoment(point: Vec3, v: Vec3): Vec3 {
    return crossInto(LEVER, this.#leverTo(point), v);
  }

  velocityAt(point: Vec3): Vec3 {
    if (!this.#motion) return ZERO;
    const turning = crossInto(LEVER, this.#read(PART, this.#motion + MOTION.spin), this.#leverTo(point));
    return add(this.#readLength(PART, this.#motion + MOTION.velocity), turning);
  }

  get awake(): boolean {
    return this.#motion !== 0 && this.#ints[this.#motion + MOTION.activeIndex] !== INACTIVE;
  }

  /** The corners of the world-aligned box round the shape. */
  get bounds(): Bounds {
    return [
      this.#readLength(scratch(), this.#body + BODY.boundsMin),
      this.#readLength(scratch(), this.#body + BODY.boundsMax),
    ];
  }

  /** Jolt's saved state leaves this out. */
  setIterations(count: number): void {
    if (this.#motion) this.#bytes[4 * this.#motion + ITERATIONS_BYTE] = count;
  }

  /** The force that was set, until the step clears it. */
  get force(): Vec3 {
    return scale(this.peekForce(), 1);
  }

  /** `force`, in a temporary. */
  peekForce(): Vec3 {
    return this.#motion ? this.#readLength(PART, this.#motion + MOTION.force) : ZERO;
  }

  /** Sets the force on the mass centre for the coming step, in kg·unit/s². */
  setForce(force: Vec3): void {
    this.#write(MOTION.force, force, METRES_PER_UNIT);
  }

  /** Wakes the body, and restarts the time that it must lie still before it sleeps. */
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
