import type Jolt from "jolt-physics";
import type { Bounds } from "../math/bounds";
import { type Quat, unitQuat } from "../math/quat";
import { type Vec3, vec3 } from "../math/vec3";
import { METRES_PER_UNIT } from "../units";
import type { JoltInstance } from "./instance";
import type { Leaf } from "./shapes";

// Where Jolt keeps a body's state, in 4-byte words. Reading the heap is twenty times faster than
// its getters. test/engine/jolt-layout.test.js compares the two.
const BODY = { position: 0, rotation: 4, boundsMin: 8, boundsMax: 12 };
const MOTION = { velocity: 0, spin: 4, force: 16, activeIndex: 28, sleepTimer: 44 };
/** The same, in bytes. */
const ITERATIONS_BYTE = 123;
const INACTIVE = -1;

/** One Jolt body, in the engine's units. Its origin is its mass centre. */
export class Rigid {
  /** The ids of the bodies that have a shape in it. */
  readonly bodyIds: readonly number[];
  /** The bits of a sub-shape's id that tell which of the compound's children it is in. */
  readonly #childMask: number;
  readonly #bytes: Uint8Array;
  readonly #floats: Float32Array;
  readonly #ints: Int32Array;
  readonly #body: number;
  /** Where the motion properties are, or 0 for a fixed body, which has none. */
  readonly #motion: number;

  constructor(
    jolt: JoltInstance,
    private readonly bodies: Jolt.BodyInterface,
    readonly handle: Jolt.Body,
    /** The leaf that each of its shape's children stands for. */
    readonly subShapes: readonly Leaf[],
  ) {
    this.bodyIds = [...new Set(subShapes.map((leaf) => leaf.bodyId))];
    this.#childMask = subShapes.length > 1 ? -1 >>> Math.clz32(subShapes.length - 1) : 0;
    this.#bytes = jolt.api.HEAPU8;
    this.#floats = jolt.api.HEAPF32;
    this.#ints = jolt.api.HEAP32;
    this.#body = jolt.api.getPointer(handle) / 4;
    this.#motion = handle.IsStatic() ? 0 : jolt.api.getPointer(handle.GetMotionProperties()) / 4;
  }

  get pos(): Vec3 {
    return this.#read(this.#body + BODY.position, 1 / METRES_PER_UNIT);
  }

  get rot(): Quat {
    const at = this.#body + BODY.rotation;
    return unitQuat(this.#floats[at + 3], this.#floats[at], this.#floats[at + 1], this.#floats[at + 2]);
  }

  get vel(): Vec3 {
    return this.#motion ? this.#read(this.#motion + MOTION.velocity, 1 / METRES_PER_UNIT) : vec3(0, 0, 0);
  }

  set vel(v: Vec3) {
    this.#write(MOTION.velocity, v, METRES_PER_UNIT);
  }

  /** World axes, rad/s. */
  get spin(): Vec3 {
    return this.#motion ? this.#read(this.#motion + MOTION.spin, 1) : vec3(0, 0, 0);
  }

  set spin(v: Vec3) {
    this.#write(MOTION.spin, v, 1);
  }

  get awake(): boolean {
    return this.#motion !== 0 && this.#ints[this.#motion + MOTION.activeIndex] !== INACTIVE;
  }

  /** The corners of the world-aligned box round the shape. */
  get bounds(): Bounds {
    return [
      this.#read(this.#body + BODY.boundsMin, 1 / METRES_PER_UNIT),
      this.#read(this.#body + BODY.boundsMax, 1 / METRES_PER_UNIT),
    ];
  }

  /** Jolt's saved state leaves this out. */
  setIterations(count: number): void {
    if (this.#motion) this.#bytes[4 * this.#motion + ITERATIONS_BYTE] = count;
  }

  /** The force that was set, until the step clears it. */
  get force(): Vec3 {
    return this.#motion ? this.#read(this.#motion + MOTION.force, 1 / METRES_PER_UNIT) : vec3(0, 0, 0);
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

  leafAt(subShapeId: number): Leaf {
    return this.subShapes[subShapeId & this.#childMask];
  }

  #read(at: number, factor: number): Vec3 {
    return vec3(this.#floats[at] * factor, this.#floats[at + 1] * factor, this.#floats[at + 2] * factor);
  }

  #write(offset: number, v: Vec3, factor: number): void {
    if (!this.#motion) return;
    const at = this.#motion + offset;
    this.#floats[at] = v.x * factor;
    this.#floats[at + 1] = v.y * factor;
    this.#floats[at + 2] = v.z * factor;
  }
}
