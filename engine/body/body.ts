import type { Device } from "../device/device";
import type { CompoundShape } from "../geometry/compound-shape";
import type { Material } from "../geometry/materials";
import { type Motion, ORIGIN, type Pose, poseToWorld } from "../math/pose";
import { type Quat, rotate } from "../math/quat";
import { applyRotated, diagonalOf } from "../math/tensor";
import { clamp, MAX_MASS, MIN_MASS } from "../math/units";
import { add, clampLength, isZero, scale, sub, type Vec3 } from "../math/vec3";
import type { Assembly } from "./assembly";
import type { Impulse } from "./force-accumulator";
import { withSharedHiddenClass } from "./hidden-class";
import type { PendingAssembly } from "./pending-assembly";
import { StateWriter } from "./state-writer";
import { fullHealth, mayCollide, type Traits, traitsSchema } from "./traits";

export interface BodySettings extends Traits {
  readonly name: string;
  readonly shape: CompoundShape;
  /** The body's as a whole. Its pieces may have their own. */
  readonly material: Material;
  /** kg, within the mass limits. */
  readonly mass: number;
  /** A script made it. */
  readonly spawned?: boolean;
}

/** What has befallen a body. Each value replaces the last, so a snapshot can keep it. Times are in steps. */
export interface BodyStatus {
  /** Undefined for a body that nothing destroys. */
  readonly health?: number;
  readonly burnsUntil?: number;
  /** Undefined until it is known, so that a body that starts in water has not entered it. */
  readonly wet?: boolean;
  /** It has broken through something, and waits to go on with this motion. */
  readonly stall?: { readonly until: number; readonly vel: Vec3; readonly spin: Vec3 };
  /** Where a kinematic body is going, and when it gets there. */
  readonly course?: Pose & { readonly arrival: number };
}

export type { Motion };

/** All that there is to know of one body. */
export interface BodyState {
  readonly settings: BodySettings;
  readonly motion: Motion;
}

/** Far above any torque that the spin limit allows, and far below where its square would overflow. */
export const MAX_ANGULAR_IMPULSE = 1e30;

export const clampMass = (mass: number): number => clamp(mass, MIN_MASS, MAX_MASS);

/** The moments of inertia about the body's own axes through its mass centre, in kg·unit². */
export const momentsOf = ({ shape: form, mass }: BodySettings): Vec3 => scale(diagonalOf(form.inertia), mass);

/** A body's own angular momentum for a spin, both in world axes. */
export const angularMomentum = ({ shape: form, mass }: BodySettings, rot: Quat, spin: Vec3): Vec3 =>
  scale(applyRotated(form.inertia, rot, spin), mass);

const writerFor = (settings: BodySettings): StateWriter =>
  new StateWriter(settings.mass, momentsOf(settings), settings.shape.centreOfMass);

/** The frame that scenes and scripts see, for a body whose mass centre has this pose. */
export const originOf = ({ centreOfMass: centre }: CompoundShape, pose: Pose): Pose =>
  isZero(centre) ? pose : { pos: sub(pose.pos, rotate(pose.rot, centre)), rot: pose.rot };

/** The reverse of `originOf`. */
export const massCentrePoseOf = ({ centreOfMass: centre }: CompoundShape, { pos, rot }: Pose): Pose => ({
  pos: add(pos, rotate(rot, centre)),
  rot,
});

/** Where the mass centre goes if the origin's place or orientation is changed, and the other is kept. */
export const poseAfterOriginChange = (form: CompoundShape, pose: Pose, change: Partial<Pose>): Pose =>
  massCentrePoseOf(form, { ...originOf(form, pose), ...change });

const NO_SETTINGS = Object.fromEntries(
  [...Object.keys(traitsSchema.shape), "name", "form", "material", "mass", "spawned"].map((key) => [key, undefined]),
);

const uniform = (settings: BodySettings): BodySettings => withSharedHiddenClass(settings, NO_SETTINGS);

const NO_DEVICES: readonly Device[] = [];

/** A named solid. It moves as part of its assembly. In the engine its pose is that of its own mass centre. */
export class Body implements Motion {
  /** While the body is loose, this is its former assembly, whose Jolt body is gone. */
  assembly!: Assembly;
  /** The body's place in its assembly's frame, or in its loose frame; `ORIGIN` itself for a body on its own. */
  offset: Pose = ORIGIN;
  /** What carries it from an edit until it is assembled again. */
  pendingAssembly: PendingAssembly | undefined;
  /** Whether it collides, and whether it adds its mass to its assembly. A parented body does neither. */
  contributesShape = true;
  contributesMass = true;
  /** Welded or parented to the world. */
  anchored = false;
  /** A set, since removing each of a hub's n joints from a list would take n² time. */
  #deviceSet: Set<Device> | undefined;
  #devices: readonly Device[] | undefined = NO_DEVICES;
  #condition: BodyStatus;
  #ownSettings: BodySettings;
  #settings!: BodySettings;
  #writer!: StateWriter;

  constructor(
    /** Never reused, so a reference to a removed body cannot come to mean another. */
    readonly id: number,
    settings: BodySettings,
    /** Hears when its settings or its condition change. */
    private readonly onChange: (body: Body) => void,
  ) {
    this.#ownSettings = uniform(settings);
    this.#adopt(this.#ownSettings);
    const health = fullHealth(settings);
    this.#condition = { health, burnsUntil: undefined, wet: undefined, stall: undefined, course: undefined };
  }

  get ownSettings(): BodySettings {
    return this.#ownSettings;
  }

  /** Its own settings, but for its mass while a physgun holds it. */
  get settings(): BodySettings {
    return this.#settings;
  }

  get status(): BodyStatus {
    return this.#condition;
  }

  get name(): string {
    return this.settings.name;
  }

  /** The joints and parts that have an end on it. The list that it gives never changes. */
  get devices(): readonly Device[] {
    this.#devices ??= [...(this.#deviceSet ?? [])];
    return this.#devices;
  }

  get deviceCount(): number {
    return this.#deviceSet?.size ?? 0;
  }

  /** Whether it, or anything rigidly welded to it, is frozen or fixed to the world. */
  get isStatic(): boolean {
    return (this.pendingAssembly?.preview(this) ?? this.assembly).isStatic;
  }

  /** A new assembly is awake, unless it is pinned. */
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

  /** Whether the solver has its shapes. */
  get isCollidable(): boolean {
    return this.contributesShape && mayCollide(this.settings, this.isStatic);
  }

  /** Whether it lets everything through for now, since it sleeps. It stays so for the whole of a step. */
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
    return this.#isAssembly ? this.assembly.joltBody.pos : this.pose.pos;
  }

  get rot(): Quat {
    return this.#isAssembly ? this.assembly.joltBody.rot : this.pose.rot;
  }

  get vel(): Vec3 {
    if (this.pendingAssembly) return this.motion().vel;
    return this.offset === ORIGIN ? this.assembly.joltBody.vel : this.assembly.velocityAt(this.pos);
  }

  get angVel(): Vec3 {
    return this.pendingAssembly ? this.motion().angVel : this.assembly.joltBody.angVel;
  }

  /** The push of a finite world impulse at a world point, or at this body's own mass centre. */
  clampedImpulse(linear: Vec3, point: Vec3 | undefined = this.offset === ORIGIN ? undefined : this.pos): Impulse {
    return this.assembly.clampedImpulse(linear, point);
  }

  /** The push of a finite angular impulse about this body's own axes. */
  clampedAngularImpulse(local: Vec3): Impulse {
    const rot = this.#isAssembly ? this.assembly.joltBody.peekRotation() : this.pose.rot;
    return this.assembly.clampedAngularImpulse(rotate(rot, clampLength(local, MAX_ANGULAR_IMPULSE)));
  }

  setStatus(change: BodyStatus): void {
    const { health, burnsUntil, wet, stall, course } = { ...this.#condition, ...change };
    this.#condition = { health, burnsUntil, wet, stall, course };
    this.onChange(this);
  }

  attach(device: Device): void {
    this.#deviceSet ??= new Set();
    this.#deviceSet.add(device);
    this.#devices = undefined;
  }

  detach(device: Device): void {
    this.#deviceSet?.delete(device);
    this.#devices = undefined;
  }

  /** Only while it is loose. */
  changeSettings(settings: Partial<BodySettings>): void {
    this.#ownSettings = uniform({ ...this.#ownSettings, ...settings });
    this.updateMass();
    this.onChange(this);
  }

  /** Gives it the mass that its holder asks for in place of its own, if its own is less. */
  updateMass(): void {
    const mass = this.devices.reduce(
      (most, { broken, a, type }) => (broken || a !== this ? most : Math.max(most, type.heldMass ?? 0)),
      0,
    );
    const own = this.#ownSettings;
    if (mass > own.mass) this.#adopt(uniform({ ...own, mass }));
    else if (this.#settings !== own) this.#adopt(own);
  }

  /** A copy, which outlives the assembly. */
  motion(): Motion {
    const { pos, rot } = this.pose;
    const { vel, angVel: spin } = this.pendingAssembly?.preview(this).motion ?? this;
    return { pos, rot, vel, angVel: spin };
  }

  /** As `motion`, but a loose body has not yet shared its momentum through new welds. */
  motionBeforeMerging(): Motion {
    return this.pendingAssembly?.motionOf(this) ?? this.motion();
  }

  /**
   * Writes 29 numbers: the origin, the mass centre, the rotation, the velocity, the spin about its own axes
   * in deg/s, the mass, the moments in kg·m², and its forward, left and up. For a body on its own it makes no garbage.
   */
  writeState(out: Float64Array, at: number): void {
    this.#writer.write(out, at, this.#isAssembly ? this.assembly.joltBody.peek() : this.motion());
  }

  /** Whether its assembly's motion is its own. */
  get #isAssembly(): boolean {
    return this.offset === ORIGIN && !this.pendingAssembly;
  }

  #adopt(settings: BodySettings): void {
    this.#settings = settings;
    this.#writer = writerFor(settings);
  }
}

/** Every device with an end on any of these bodies, once each. */
export const devicesOn = (bodies: Iterable<Body>): Device[] => [
  ...new Set([...bodies].flatMap((body) => body.devices)),
];

/** As `Body.writeState`, for a state that no body has yet. */
export const writeStateOf = ({ settings, motion }: BodyState, out: Float64Array, at: number): void =>
  writerFor(settings).write(out, at, motion);
