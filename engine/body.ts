import type { Assembly, Push } from "./assembly";
import type { Device } from "./device";
import type { Material } from "./materials";
import { ORIGIN, type Pose, poseToWorld } from "./math/pose";
import { type Quat, rotate, unrotate } from "./math/quat";
import { clampLength, scale, type Vec3, vec3 } from "./math/vec3";
import { momentsPerKilogram, type Shape, volume } from "./shape";
import { clamp, MAX_MASS, METRES_PER_UNIT, MIN_MASS } from "./units";

export interface BodySettings {
  readonly name: string;
  readonly shape: Shape;
  readonly material: Material;
  /** kg, within the mass limits. */
  readonly mass: number;
  readonly frozen: boolean;
  /** False for a body that gravity does not pull. */
  readonly gravity?: boolean;
  /** Who may push or change the body. The engine only keeps it. */
  readonly owner: string;
}

/** Where a body is and how it moves, in world axes. */
export interface Motion extends Pose {
  /** units/s */
  readonly vel: Vec3;
  /** rad/s */
  readonly spin: Vec3;
}

/** All that there is to know of one body. */
export interface BodyState {
  readonly settings: BodySettings;
  readonly motion: Motion;
}

/** Far above any torque that the spin limit allows, and far below where its square would overflow. */
export const TAME_TORQUE = 1e30;

export const clampMass = (mass: number): number => clamp(mass, MIN_MASS, MAX_MASS);

export const massFromDensity = (shape: Shape, material: Material): number =>
  clampMass(volume(shape) * METRES_PER_UNIT * METRES_PER_UNIT * METRES_PER_UNIT * material.density);

/** Principal moments about the mass centre, in kg·unit². */
export const momentsOf = ({ shape, mass }: BodySettings): Vec3 => scale(momentsPerKilogram(shape), mass);

/** A body's own angular momentum for a spin, both in world axes. */
export function angularMomentum(settings: BodySettings, rot: Quat, spin: Vec3): Vec3 {
  const [moments, local] = [momentsOf(settings), unrotate(rot, spin)];
  return rotate(rot, vec3(moments.x * local.x, moments.y * local.y, moments.z * local.z));
}

/** A named solid. It moves as part of its assembly; its origin is its own mass centre. */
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

  constructor(
    /** Never reused, so a reference to a removed body cannot come to mean another. */
    readonly id: number,
    public settings: BodySettings,
  ) {}

  get name(): string {
    return this.settings.name;
  }

  get pose(): Pose {
    if (this.loose) return this.loose;
    const { pose } = this.assembly;
    return this.offset === ORIGIN ? pose : poseToWorld(pose, this.offset);
  }

  get pos(): Vec3 {
    return this.loose || this.offset !== ORIGIN ? this.pose.pos : this.assembly.rigid.pos;
  }

  get rot(): Quat {
    return this.pose.rot;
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
    return this.assembly.twist(rotate(this.rot, clampLength(local, TAME_TORQUE)));
  }

  /** A copy, which outlives the assembly. */
  motion(): Motion {
    if (this.loose) return this.loose;
    const { pos, rot } = this.pose;
    return { pos, rot, vel: this.vel, spin: this.spin };
  }
}

/** Every device with an end on any of these bodies, once each. */
export const devicesOn = (bodies: Iterable<Body>): Device[] => [
  ...new Set([...bodies].flatMap((body) => body.devices)),
];
