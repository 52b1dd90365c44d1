import type { AttachedDevice } from "../body/attached-device";
import type { Body } from "../body/body";
import type { Constraint } from "../jolt/constraint";
import { fromPortText } from "../math/port-text";
import type { Port, PortValue } from "../math/ports";
import { type Pose, poseToWorld } from "../math/pose";
import { rotate } from "../math/quat";
import { clamp } from "../math/units";
import { scale, type Vec3, Z, ZERO } from "../math/vec3";
import type { DeviceContext } from "./context";
import { type DeviceType, type Held, heldBy, inputSpecsOf, outputSpecsOf } from "./definition";

/** The immutable description of one device. */
export interface DeviceSetup<Settings = object> {
  readonly name: string;
  readonly kind: "joint" | "part";
  readonly typeName: string;
  readonly type: DeviceType;
  readonly settings: Settings;
  readonly collide: boolean;
  /** True for a joint whose anchors a script has chosen. */
  readonly spawned?: boolean;
  /** The name of the device that created this one. A created device is removed with its creator, and has no signals. */
  readonly creator?: string;
}

/** Inputs are clamped to this magnitude, so that no law can overflow. */
const MAX_INPUT = 1e9;

/**
 * A joint or a part in a world. A device has two ends, and each end is a frame fixed to a body or to the world.
 *
 * A part's end A is its mount, whose Z axis is the part's direction. Its end B is the body that it creates or acts on, if any.
 */
export class Device<Settings = object, State = object> implements AttachedDevice {
  readonly ports = new Map<string, Port>();
  state = {} as State;
  broken = false;
  /** Empty while the two ends cannot move relative to each other. */
  constraints: Constraint[] = [];
  /** The result of the type's `minSubsteps` at the last edit of the contraption. */
  minSubsteps = 0;
  /** The solver difficulty of the device's contraption at the host's last edit. A script's edits cannot exceed it. */
  allowedDifficulty = 0;
  /** The number of consecutive ticks in which the constraint error has been too large. */
  errorTicks = 0;
  /** The force from the last `applyThrust`. The editor draws it. */
  thrust = ZERO;

  constructor(
    readonly world: DeviceContext,
    readonly setup: DeviceSetup<Settings>,
    readonly a: Body | undefined,
    readonly b: Body | undefined,
    readonly frameA: Pose,
    public frameB: Pose,
  ) {
    const settings = setup.settings as object;
    const sides = { input: inputSpecsOf(setup.type, settings), output: outputSpecsOf(setup.type, settings) };
    for (const direction of ["input", "output"] as const) {
      for (const [name, { type, initial, encodes }] of Object.entries(sides[direction])) {
        this.ports.set(name, { name, type, direction, ...(encodes && { encodes }), initial, value: initial });
      }
    }
  }

  get name(): string {
    return this.setup.name;
  }

  get type(): DeviceType {
    return this.setup.type;
  }

  get settings(): Settings {
    return this.setup.settings;
  }

  get holds(): Held | undefined {
    return heldBy(this.type, this.settings as object);
  }

  /**
   * The point at which the joint pins this body, in the body's frame. Undefined for a slider, which pins no point, and for
   * a script's joint, which has a lower limit on its lever.
   */
  pivotOn(body: Body): Vec3 | undefined {
    const { type, setup } = this;
    if (this.broken || setup.spawned || !this.holds || type.twoEnded || type.coordinate?.name === "length")
      return undefined;
    return (body === this.a ? this.frameA : this.frameB).pos;
  }

  /** Whether the two bodies must take the same substeps. */
  get couplesBodies(): boolean {
    return this.constraints.length > 0 || (this.minSubsteps > 1 && !this.broken);
  }

  /** Whether the type's `beforeSubstep` must be called. */
  get runsEachSubstep(): boolean {
    return this.minSubsteps > 0 && this.couplesBodies;
  }

  get bodies(): Body[] {
    return [this.a, this.b].filter((body) => body !== undefined);
  }

  /** The world pose of end A. */
  get endA(): Pose {
    return this.a ? poseToWorld(this.a.pose, this.frameA) : this.frameA;
  }

  get endB(): Pose {
    return this.b ? poseToWorld(this.b.pose, this.frameB) : this.frameB;
  }

  /** End A's Z axis in world coordinates: a joint's axis, or a part's direction. */
  get axis(): Vec3 {
    const local = rotate(this.frameA.rot, Z);
    return this.a ? rotate(this.a.rot, local) : local;
  }

  /** The velocity of end A's anchor point. */
  get velocity(): Vec3 {
    return this.a?.assembly.velocityAt(this.endA.pos) ?? ZERO;
  }

  /** The mass of the lighter dynamic body, in kg. If neither body is dynamic, the mass of the lighter body. */
  get lighterMass(): number {
    const moving = this.bodies.filter((body) => !body.assembly.hasInfiniteMass);
    return Math.min(...(moving.length ? moving : this.bodies).map((body) => body.settings.mass));
  }

  /** Reads a number port, clamped to a range. */
  number(input: string, min = -MAX_INPUT, max = MAX_INPUT): number {
    return clamp(this.#port(input).value as number, min, max);
  }

  vector(input: string): Vec3 {
    const { x, y, z } = this.#port(input).value as Vec3;
    return {
      x: clamp(x, -MAX_INPUT, MAX_INPUT),
      y: clamp(y, -MAX_INPUT, MAX_INPUT),
      z: clamp(z, -MAX_INPUT, MAX_INPUT),
    };
  }

  text(input: string): string {
    return fromPortText(this.#port(input).value as string);
  }

  write(name: string, value: PortValue): void {
    this.#port(name).value = value;
  }

  /** Sets an input's initial value, for a value that depends on how the device was built. */
  setInitialInput(input: string, value: PortValue): void {
    Object.assign(this.#port(input), { initial: value, value });
  }

  /** Applies a force at end A for one tick. */
  applyThrust(force: Vec3): void {
    this.thrust = force;
    this.a?.assembly.addImpulse(this.a.clampedImpulse(scale(force, this.world.tickInterval), this.endA.pos));
  }

  wake(): void {
    for (const body of this.bodies) body.assembly.joltBody.wake();
  }

  #port(name: string): Port {
    return this.ports.get(name) as Port;
  }
}
