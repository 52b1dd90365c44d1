import type { CompoundShape } from "../geometry/compound-shape";
import type { Material } from "../geometry/materials";
import {
  angularImpulseToWorld,
  type Impulse,
  motionAfterPush,
  type PushRequest,
  type VelocityLimits,
} from "../math/impulse";
import { type MassSummary, summariseMass } from "../math/mass-summary";
import { type Motion, ORIGIN, type Pose, poseToWorld } from "../math/pose";
import { type Quat, rotate } from "../math/quat";
import { applyRotated } from "../math/tensor";
import { clamp, MAX_MASS, MIN_MASS } from "../math/units";
import { add, isZero, scale, sub, type Vec3 } from "../math/vec3";
import type { Assembly } from "./assembly";
import type { AttachedDevice } from "./attached-device";
import { withSharedHiddenClass } from "./hidden-class";
import type { PendingAssembly } from "./pending-assembly";
import { fullHealth, mayCollide, TRAIT_KEYS, type Traits } from "./traits";

export interface BodySettings extends Traits {
  readonly name: string;
  readonly shape: CompoundShape;
  /** The material of the body as a whole. Each collider may have its own. */
  readonly material: Material;
  /** kg, within the mass limits. */
  readonly mass: number;
  /** Whether a script created the body. */
  readonly spawned?: boolean;
}

/**
 * The state of a body other than its settings and motion. Immutable, so that snapshots can share it. Times are tick
 * counts.
 */
export interface BodyStatus {
  /** Undefined for an indestructible body. */
  readonly health?: number;
  readonly burnsUntil?: number;
  /** Undefined until the first tick, so that a body that starts in water does not count as entering it. */
  readonly wet?: boolean;
  /**
   * Set after the body has broken through a breakable one. The body is held still until `until`, then resumes at this
   * velocity.
   */
  readonly stall?: { readonly until: number; readonly vel: Vec3; readonly angVel: Vec3 };
  /** The target pose of a kinematic body's mass centre, and the tick at which it should arrive. */
  readonly kinematicTarget?: Pose & { readonly arrival: number };
  /** A steady force on the mass centre in world axes, and a steady torque in the body's axes. Undefined if both are zero. */
  readonly load?: { readonly force: Vec3; readonly torque: Vec3 };
}

/** A body's settings and motion, as plain data. */
export interface BodyState {
  readonly settings: BodySettings;
  readonly motion: Motion;
}

/** The state of a body that has no assembly yet, after a push. The body is treated as unwelded. */
export function stateAfterPush(state: BodyState, push: PushRequest, limits: VelocityLimits): BodyState {
  const { frozen, kinematic, mass, shape, fixedRotation } = state.settings;
  if (frozen || kinematic) return state;
  const body = { mass, inertiaPerKilogram: shape.inertia, canRotate: !fixedRotation, limits };
  return { ...state, motion: motionAfterPush(state.motion, push, body) };
}

export const clampMass = (mass: number): number => clamp(mass, MIN_MASS, MAX_MASS);

export const massSummaryOf = ({ mass, shape }: BodySettings): MassSummary =>
  summariseMass(mass, shape.inertia, shape.centreOfMass);

/** A body's angular momentum about its own mass centre. The angular velocity and the result are in world axes. */
export const angularMomentum = ({ shape, mass }: BodySettings, rot: Quat, angVel: Vec3): Vec3 =>
  scale(applyRotated(shape.inertia, rot, angVel), mass);

/**
 * Converts the pose of a body's mass centre to the pose of its origin, which is the frame that scenes and scripts see.
 */
export const originOf = ({ centreOfMass }: CompoundShape, pose: Pose): Pose =>
  isZero(centreOfMass) ? pose : { pos: sub(pose.pos, rotate(pose.rot, centreOfMass)), rot: pose.rot };

/** The inverse of `originOf`. */
export const massCentrePoseOf = ({ centreOfMass }: CompoundShape, { pos, rot }: Pose): Pose => ({
  pos: add(pos, rotate(rot, centreOfMass)),
  rot,
});

/** The pose of the mass centre after a change to the origin's position, orientation or both. */
export const poseAfterOriginChange = (shape: CompoundShape, pose: Pose, change: Partial<Pose>): Pose =>
  massCentrePoseOf(shape, { ...originOf(shape, pose), ...change });

const SETTINGS_KEYS = Object.fromEntries(
  [...TRAIT_KEYS, "name", "shape", "material", "mass", "spawned"].map((key) => [key, undefined]),
);

const withSharedLayout = (settings: BodySettings): BodySettings => withSharedHiddenClass(settings, SETTINGS_KEYS);

const NO_DEVICES: readonly AttachedDevice[] = [];

/**
 * A named rigid body, which moves as part of its assembly. Within the engine, its pose is that of its own mass centre.
 */
export class Body implements Motion {
  /** While `pendingAssembly` is set, this is the previous assembly, whose Jolt body has been removed. */
  assembly!: Assembly;
  /** The body's pose in the frame of its assembly or pending assembly. A sole member has the object `ORIGIN`. */
  offset: Pose = ORIGIN;
  /** Set from the edit that disassembles the body's assembly until the body is reassembled. */
  pendingAssembly: PendingAssembly | undefined;
  /** Whether the body adds its colliders, and its mass, to its assembly. A parented body adds neither. */
  contributesShape = true;
  contributesMass = true;
  /** Whether the body is welded or parented to the world. */
  anchored = false;
  /** A set, because removing a hub's n joints from an array would take O(n²) time. */
  #deviceSet: Set<AttachedDevice> | undefined;
  #devices: readonly AttachedDevice[] | undefined = NO_DEVICES;
  #status: BodyStatus;
  #ownSettings: BodySettings;
  #settings: BodySettings;
  #massSummary: MassSummary | undefined;
  /** The settings that `#massSummary` was computed from. */
  #summarised: BodySettings | undefined;

  constructor(
    /** Ids are never reused, so a reference to a removed body cannot resolve to another body. */
    readonly id: number,
    settings: BodySettings,
    /** Called after the body's settings or status change. */
    private readonly onChange: (body: Body) => void,
  ) {
    this.#ownSettings = withSharedLayout(settings);
    this.#settings = this.#ownSettings;
    const health = fullHealth(settings);
    this.#status = {
      health,
      burnsUntil: undefined,
      wet: undefined,
      stall: undefined,
      kinematicTarget: undefined,
      load: undefined,
    };
  }

  get ownSettings(): BodySettings {
    return this.#ownSettings;
  }

  /** The settings in effect: `ownSettings`, with a raised mass while a physgun holds the body. */
  get settings(): BodySettings {
    return this.#settings;
  }

  get status(): BodyStatus {
    return this.#status;
  }

  get name(): string {
    return this.settings.name;
  }

  /** The joints and parts attached to the body. The returned array is never mutated. */
  get devices(): readonly AttachedDevice[] {
    this.#devices ??= [...(this.#deviceSet ?? [])];
    return this.#devices;
  }

  get deviceCount(): number {
    return this.#deviceSet?.size ?? 0;
  }

  /** Whether the body, or any body welded to it, is frozen or anchored. */
  get isStatic(): boolean {
    return (this.pendingAssembly?.preview(this) ?? this.assembly).isStatic;
  }

  /** A pending assembly counts as awake unless it will be static. */
  get awake(): boolean {
    return this.pendingAssembly ? !this.isStatic : this.assembly.joltBody.awake;
  }

  get pose(): Pose {
    if (this.pendingAssembly) return this.pendingAssembly.motionOf(this);
    const { pose } = this.assembly;
    return this.offset === ORIGIN ? pose : poseToWorld(pose, this.offset);
  }

  /** The frame that scenes and scripts see. */
  get origin(): Pose {
    return originOf(this.settings.shape, this.pose);
  }

  /** Whether the body's colliders are part of its assembly's shape. */
  get isCollidable(): boolean {
    return this.contributesShape && mayCollide(this.settings, this.isStatic);
  }

  /** Whether collisions are off because a `"whileAwake"` body is asleep. The value is constant during a step. */
  get collisionSuspended(): boolean {
    return (
      this.settings.collide === "whileAwake" &&
      !(this.pendingAssembly ? this.awake : this.assembly.awakeThisTick) &&
      !this.devices.some(({ setup, broken }) => setup.kind === "joint" && !broken)
    );
  }

  get collides(): boolean {
    return this.isCollidable && !this.collisionSuspended;
  }

  get pos(): Vec3 {
    return this.#isSoleMember ? this.assembly.joltBody.pos : this.pose.pos;
  }

  get rot(): Quat {
    return this.#isSoleMember ? this.assembly.joltBody.rot : this.pose.rot;
  }

  get vel(): Vec3 {
    if (this.pendingAssembly) return this.motion().vel;
    return this.offset === ORIGIN ? this.assembly.joltBody.vel : this.assembly.velocityAt(this.pos);
  }

  get angVel(): Vec3 {
    return this.pendingAssembly ? this.motion().angVel : this.assembly.joltBody.angVel;
  }

  /** As `Assembly.clampedImpulse`, but the default point is this body's own mass centre. */
  clampedImpulse(linear: Vec3, point: Vec3 | undefined = this.offset === ORIGIN ? undefined : this.pos): Impulse {
    return this.assembly.clampedImpulse(linear, point);
  }

  /** As `Assembly.clampedAngularImpulse`, but the argument is finite and in this body's own axes. */
  clampedAngularImpulse(local: Vec3): Impulse {
    const rot = this.#isSoleMember ? this.assembly.joltBody.peekRotation() : this.pose.rot;
    return this.assembly.clampedAngularImpulse(angularImpulseToWorld(rot, local));
  }

  setStatus(change: BodyStatus): void {
    const { health, burnsUntil, wet, stall, kinematicTarget, load } = { ...this.#status, ...change };
    this.#status = { health, burnsUntil, wet, stall, kinematicTarget, load };
    this.onChange(this);
  }

  attach(device: AttachedDevice): void {
    this.#deviceSet ??= new Set();
    this.#deviceSet.add(device);
    this.#devices = undefined;
  }

  detach(device: AttachedDevice): void {
    this.#deviceSet?.delete(device);
    this.#devices = undefined;
  }

  /** The body must be disassembled. */
  changeSettings(settings: Partial<BodySettings>): void {
    this.#ownSettings = withSharedLayout({ ...this.#ownSettings, ...settings });
    this.updateMass();
    this.onChange(this);
  }

  /**
   * Raises the mass in effect to the largest `heldMass` of the devices that hold the body, or restores its own mass.
   */
  updateMass(): void {
    const mass = this.devices.reduce(
      (largest, { broken, a, setup }) => (broken || a !== this ? largest : Math.max(largest, setup.type.heldMass ?? 0)),
      0,
    );
    const own = this.#ownSettings;
    if (mass > own.mass) this.#settings = withSharedLayout({ ...own, mass });
    else if (this.#settings !== own) this.#settings = own;
  }

  get massSummary(): MassSummary {
    if (this.#summarised !== this.#settings) {
      this.#summarised = this.#settings;
      this.#massSummary = massSummaryOf(this.#settings);
    }
    return this.#massSummary as MassSummary;
  }

  /** Returns a copy, which stays valid after the assembly is removed. */
  motion(): Motion {
    const { pos, rot } = this.pose;
    const { vel, angVel } = this.pendingAssembly?.preview(this).motion ?? this;
    return { pos, rot, vel, angVel };
  }

  /** As `motion`, but an assembly's only member returns a scratch object, which the next `peek` overwrites. */
  peekMotion(): Motion {
    return this.#isSoleMember ? this.assembly.joltBody.peek() : this.motion();
  }

  /** As `motion`, but for a disassembled body it ignores the momentum that new welds will share. */
  motionBeforeMerging(): Motion {
    return this.pendingAssembly?.motionOf(this) ?? this.motion();
  }

  /** Whether the body is the only member of a built assembly, so that the two have the same motion. */
  get #isSoleMember(): boolean {
    return this.offset === ORIGIN && !this.pendingAssembly;
  }
}
