import type { Assembly, Push } from "./assembly";
import type { Device } from "./device";
import type { Form } from "./geometry/form";
import type { Material } from "./materials";
import { pack } from "./math/packed";
import { type Motion, ORIGIN, type Pose, poseToWorld } from "./math/pose";
import { type Quat, rotate, rotateInto, unrotateInto } from "./math/quat";
import { applyTurned, diagonalOf } from "./math/tensor";
import { DEGREES_PER_RADIAN } from "./math/trig";
import { add, clampLength, isZero, scale, scratch, sub, type Vec3, X, Y, Z } from "./math/vec3";
import { fullHealth, mayCollide, type Traits, traitsSchema } from "./traits";
import { clamp, MAX_MASS, METRES_PER_UNIT, MIN_MASS } from "./units";

export interface BodySettings extends Traits {
  readonly name: string;
  readonly form: Form;
  /** The body's as a whole. Its pieces may have their own. */
  readonly material: Material;
  /** kg, within the mass limits. */
  readonly mass: number;
  /** A script made it. */
  readonly spawned?: boolean;
}

/** What has befallen a body. Each value replaces the last, so a snapshot can keep it. Times are in steps. */
export interface Condition {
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
export const TAME_TORQUE = 1e30;

export const clampMass = (mass: number): number => clamp(mass, MIN_MASS, MAX_MASS);

/** The moments of inertia about the body's own axes through its mass centre, in kg·unit². */
export const momentsOf = ({ form, mass }: BodySettings): Vec3 => scale(diagonalOf(form.inertia), mass);

/** A body's own angular momentum for a spin, both in world axes. */
export const angularMomentum = ({ form, mass }: BodySettings, rot: Quat, spin: Vec3): Vec3 =>
  scale(applyTurned(form.inertia, rot, spin), mass);

/** The frame that scenes and scripts see, for a body whose mass centre has this pose. */
export const originOf = ({ centre }: Form, pose: Pose): Pose =>
  isZero(centre) ? pose : { pos: sub(pose.pos, rotate(pose.rot, centre)), rot: pose.rot };

/** The reverse of `originOf`. */
export const centredOn = ({ centre }: Form, { pos, rot }: Pose): Pose => ({ pos: add(pos, rotate(rot, centre)), rot });

/** Where the mass centre goes if the origin's place or orientation is changed, and the other is kept. */
export const repose = (form: Form, pose: Pose, change: Partial<Pose>): Pose =>
  centredOn(form, { ...originOf(form, pose), ...change });

const NO_SETTINGS = Object.fromEntries(
  [...Object.keys(traitsSchema.shape), "name", "form", "material", "mass", "spawned"].map((key) => [key, undefined]),
);

/** A copy with every key, in one order. V8 gives each object made by spreading a layout of its own, and reads them slowly. */
const uniform = (settings: BodySettings): BodySettings => Object.assign({}, NO_SETTINGS, settings);

/** Where `Body.writeState` puts each quantity. A vector takes three numbers, and the rotation four, with w first. */
const STATE = {
  origin: 0,
  massCentre: 3,
  rot: 6,
  vel: 10,
  localSpin: 13,
  massAndMoments: 16,
  forward: 20,
  left: 23,
  up: 26,
};

const TURNED = scratch();

/** A named solid. It moves as part of its assembly. In the engine its pose is that of its own mass centre. */
export class Body implements Motion {
  assembly!: Assembly;
  /** The body's place in its assembly's frame; `ORIGIN` itself for a body on its own. */
  offset: Pose = ORIGIN;
  /** Its motion while it has no assembly, which is only during an edit. */
  loose: Motion | undefined;
  /** The joints and parts that have an end on it. */
  devices: Device[] = [];
  /** Whether it collides, and whether it adds its mass to its assembly. A parented body does neither. */
  solid = true;
  massive = true;
  /** Frozen, or fixed to the world. */
  pinned = false;
  #condition: Condition;
  #ownSettings: BodySettings;
  #settings!: BodySettings;
  /** The mass, and the moments in kg·m². */
  readonly #massAndMoments = new Float64Array(4);
  /** The mass centre from the origin, unless they are one point. */
  #centre: Vec3 | undefined;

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

  get condition(): Condition {
    return this.#condition;
  }

  get name(): string {
    return this.settings.name;
  }

  get pose(): Pose {
    if (this.loose) return this.loose;
    const { pose } = this.assembly;
    return this.offset === ORIGIN ? pose : poseToWorld(pose, this.offset);
  }

  /** The frame that scenes and scripts see. */
  get origin(): Pose {
    return originOf(this.settings.form, this.pose);
  }

  /** Whether the solver has its shapes. */
  get tangible(): boolean {
    return this.solid && mayCollide(this.settings, this.assembly.pinned);
  }

  /** Whether it lets everything through for now, since it sleeps. It stays so for the whole of a step. */
  get dormant(): boolean {
    return (
      this.settings.collide === "whileAwake" &&
      !this.assembly.astir &&
      !this.devices.some(({ setup, broken }) => setup.kind === "joint" && !broken)
    );
  }

  get collides(): boolean {
    return this.tangible && !this.dormant;
  }

  get pos(): Vec3 {
    return this.loose || this.offset !== ORIGIN ? this.pose.pos : this.assembly.rigid.pos;
  }

  get rot(): Quat {
    return this.loose || this.offset !== ORIGIN ? this.pose.rot : this.assembly.rigid.rot;
  }

  get vel(): Vec3 {
    return this.offset === ORIGIN ? this.assembly.rigid.vel : this.assembly.velocityAt(this.pos);
  }

  get spin(): Vec3 {
    return this.assembly.rigid.spin;
  }

  /** The push of a finite world impulse at a world point, or at this body's own mass centre. */
  impulse(linear: Vec3, point: Vec3 | undefined = this.offset === ORIGIN ? undefined : this.pos): Push {
    return this.assembly.impulse(linear, point);
  }

  /** The push of a finite angular impulse about this body's own axes. */
  twist(local: Vec3): Push {
    const rot = this.loose || this.offset !== ORIGIN ? this.pose.rot : this.assembly.rigid.peekRotation();
    return this.assembly.twist(rotate(rot, clampLength(local, TAME_TORQUE)));
  }

  befall(change: Condition): void {
    const { health, burnsUntil, wet, stall, course } = { ...this.#condition, ...change };
    this.#condition = { health, burnsUntil, wet, stall, course };
    this.onChange(this);
  }

  /** Only while it is loose. */
  change(settings: Partial<BodySettings>): void {
    this.#ownSettings = uniform({ ...this.#ownSettings, ...settings });
    this.#adopt(this.#ownSettings);
    this.onChange(this);
  }

  /** Gives it this mass in place of its own, if that is less. */
  weighAtLeast(mass: number): void {
    const own = this.#ownSettings;
    if (mass > own.mass) this.#adopt(uniform({ ...own, mass }));
    else if (this.#settings !== own) this.#adopt(own);
  }

  /** A copy, which outlives the assembly. */
  motion(): Motion {
    if (this.loose) return this.loose;
    const { pos, rot } = this.pose;
    return { pos, rot, vel: this.vel, spin: this.spin };
  }

  /**
   * Writes 29 numbers: the origin, the mass centre, the rotation, the velocity, the spin about its own axes
   * in deg/s, the mass, the moments in kg·m², and its forward, left and up. For a body on its own it makes no garbage.
   */
  writeState(out: Float64Array, at: number): void {
    const { pos, rot, vel, spin } = this.loose || this.offset !== ORIGIN ? this.motion() : this.assembly.rigid.peek();
    pack(out, at + STATE.origin, pos);
    if (this.#centre) pack(out, at + STATE.origin, sub(pos, rotateInto(TURNED, rot, this.#centre)));
    pack(out, at + STATE.massCentre, pos);
    out[at + STATE.rot] = rot.w;
    pack(out, at + STATE.rot + 1, rot);
    pack(out, at + STATE.vel, vel);
    pack(out, at + STATE.localSpin, unrotateInto(TURNED, rot, spin));
    for (let i = 0; i < 3; i++) out[at + STATE.localSpin + i] *= DEGREES_PER_RADIAN;
    for (let i = 0; i < 4; i++) out[at + STATE.massAndMoments + i] = this.#massAndMoments[i];
    pack(out, at + STATE.forward, rotateInto(TURNED, rot, X));
    pack(out, at + STATE.left, rotateInto(TURNED, rot, Y));
    pack(out, at + STATE.up, rotateInto(TURNED, rot, Z));
  }

  #adopt(settings: BodySettings): void {
    this.#settings = settings;
    this.#massAndMoments[0] = settings.mass;
    pack(this.#massAndMoments, 1, scale(momentsOf(settings), METRES_PER_UNIT * METRES_PER_UNIT));
    this.#centre = isZero(settings.form.centre) ? undefined : settings.form.centre;
  }
}

/** Every device with an end on any of these bodies, once each. */
export const devicesOn = (bodies: Iterable<Body>): Device[] => [
  ...new Set([...bodies].flatMap((body) => body.devices)),
];
