import type { z } from "zod";
import type { Body } from "../body/body";
import type { Traits } from "../body/traits";
import type { Material } from "../geometry/materials";
import type { Primitive } from "../geometry/shape";
import type { Constraint, ConstraintSettings } from "../jolt/constraint";
import { fromPortText } from "../math/port-text";
import { EMPTY_VALUE, type Port, type PortType, type PortValue } from "../math/ports";
import { type Pose, poseToWorld } from "../math/pose";
import { rotate } from "../math/quat";
import { clamp } from "../math/units";
import { scale, type Vec3, Z, ZERO } from "../math/vec3";
import type { World } from "../world/world";

export interface PortSpec {
  readonly type: PortType;
  readonly initial: PortValue;
  readonly description: string;
}

export const port = (type: PortType, description: string, initial = EMPTY_VALUE[type]): PortSpec => ({
  type,
  initial,
  description,
});

type PortSpecs = Readonly<Record<string, PortSpec>>;

/** A body that a part brings with it, under the part's own name. Its pose is in the part's frame. */
export interface OwnBody {
  readonly shape: Primitive;
  /** kg */
  readonly mass: number;
  /** One of the scene's, by name, or its own. */
  readonly material: string | Material;
  readonly traits?: Partial<Traits>;
  readonly pos?: Vec3;
}

/**
 * A kind of joint or part: its settings, its ports and its law. The scene schema and the reference
 * come from these. A device's `state` must hold plain values that are replaced and never changed.
 */
export interface DeviceType<Settings = object, State = object, Shape = z.ZodRawShape> {
  readonly summary: string;
  readonly law: string;
  /** Where the law is ours and not the game's. */
  readonly approximation?: string;
  readonly settings: Shape;
  readonly inputs?: PortSpecs;
  readonly outputs?: PortSpecs;
  /** A joint with a point on each body, `at` and `to`, in place of one point on both. */
  readonly twoEnded?: boolean;
  /** Whether its two bodies still collide, unless the scene says. */
  readonly collide?: boolean;
  /** False for one that does not make its bodies one contraption. */
  readonly connects?: boolean;
  /** The least that its first body weighs while it holds it, in kg. */
  readonly heldMass?: number;
  /** What is wrong with a combination of settings, if anything. */
  check?(settings: Settings): string | undefined;
  /** For an output whose type the settings decide. */
  outputsFor?(settings: Settings): PortSpecs;
  ownBody?(settings: Settings): OwnBody;
  /** Runs once it is in place, and gives its first state. */
  start?(device: Device<Settings, unknown>): State;
  /** Whether it makes its ends one rigid piece. A carried first end has neither mass nor shape there. */
  merges?(device: Device<Settings, NoInfer<State>>): "welded" | "carried" | undefined;
  /** The solver's constraints. They are made again whenever an end is rebuilt, so they may depend on masses. */
  links?(device: Device<Settings, NoInfer<State>>): ConstraintSettings[];
  /** For one with no link that acts in `beforeSubstep`: the steps that it needs in a tick. It may depend on masses. */
  substeps?(device: Device<Settings, NoInfer<State>>): number;
  /** How far the solver is from what the links should hold, in units. */
  gap?(device: Device<Settings, NoInfer<State>>): number;
  beforeChips?(device: Device<Settings, NoInfer<State>>): void;
  /** Before any `beforeStep`. Only this may edit the world ahead of a step, as an edit drops the forces given so far. */
  act?(device: Device<Settings, NoInfer<State>>): void;
  beforeStep?(device: Device<Settings, NoInfer<State>>): void;
  /** Whether `beforeSubstep` is called. It is asked again after each edit of its contraption. */
  actsInSubsteps?(device: Device<Settings, NoInfer<State>>): boolean;
  /** Before each of the solver's steps in which a body of its moves, with that step's length. The velocities have the tick's pushes. */
  beforeSubstep?(device: Device<Settings, NoInfer<State>>, seconds: number): void;
  afterStep?(device: Device<Settings, NoInfer<State>>): void;
  /** Runs just before a body that it has an end on is removed for want of health. */
  onDestroyed?(device: Device<Settings, NoInfer<State>>): void;
  /** Writes its outputs: once it is in place, and after every step. */
  measure?(device: Device<Settings, NoInfer<State>>): void;
}

export type SettingsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export function defineDevice<Shape extends z.ZodRawShape, State extends object = object>(
  type: DeviceType<SettingsOf<Shape>, State, Shape>,
): DeviceType {
  return type as unknown as DeviceType;
}

/** What never changes about a device. */
export interface DeviceSetup<Settings = object> {
  readonly name: string;
  readonly kind: "joint" | "part";
  readonly typeName: string;
  readonly type: DeviceType;
  readonly settings: Settings;
  readonly collide: boolean;
  /** For a device that another has made, and that goes with it. Such a one has no signals. */
  readonly maker?: string;
}

/** Inputs are cut to this, so that no law can overflow. */
const TAME = 1e9;

/**
 * A joint or a part in a world. It has two ends, each a frame on a body or in the world. A part's
 * first end is its mount, with Z along its direction; its second is the body that it brings, if any.
 */
export class Device<Settings = object, State = object> {
  readonly ports = new Map<string, Port>();
  state = {} as State;
  broken = false;
  /** Empty while the ends cannot move against each other. */
  constraints: Constraint[] = [];
  /** Whether it has asked for substeps, and so acts in each of them. */
  takesSubsteps = false;
  /** How hard its contraption was to solve when the host last changed it. */
  allowedDifficulty = 0;
  /** For how many steps the solver has failed to hold it. */
  strain = 0;
  /** The force that `pushMount` last gave, to be drawn. */
  thrust = ZERO;

  constructor(
    readonly world: World,
    readonly setup: DeviceSetup<Settings>,
    readonly a: Body | undefined,
    readonly b: Body | undefined,
    readonly frameA: Pose,
    public frameB: Pose,
  ) {
    const { inputs, outputs, outputsFor } = setup.type;
    const sides = { input: inputs, output: { ...outputs, ...outputsFor?.(setup.settings as object) } };
    for (const direction of ["input", "output"] as const) {
      for (const [name, { type, initial }] of Object.entries(sides[direction] ?? {})) {
        this.ports.set(name, { name, type, direction, initial, value: initial });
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

  /** Whether its ends must take the same steps. */
  get couplesBodies(): boolean {
    return this.constraints.length > 0 || (this.takesSubsteps && !this.broken);
  }

  get bodies(): Body[] {
    return [this.a, this.b].filter((body) => body !== undefined);
  }

  /** The first end's frame in the world. */
  get endA(): Pose {
    return this.a ? poseToWorld(this.a.pose, this.frameA) : this.frameA;
  }

  get endB(): Pose {
    return this.b ? poseToWorld(this.b.pose, this.frameB) : this.frameB;
  }

  /** The first end's Z in the world: a joint's axis, or a part's direction. */
  get axis(): Vec3 {
    const local = rotate(this.frameA.rot, Z);
    return this.a ? rotate(this.a.rot, local) : local;
  }

  /** The velocity of the first end's point. */
  get velocity(): Vec3 {
    return this.a?.assembly.velocityAt(this.endA.pos) ?? ZERO;
  }

  /** The lighter mass of those that can move, in kg. */
  get lighterMass(): number {
    const moving = this.bodies.filter((body) => !body.assembly.hasInfiniteMass);
    return Math.min(...(moving.length ? moving : this.bodies).map((body) => body.settings.mass));
  }

  number(input: string, min = -TAME, max = TAME): number {
    return clamp(this.#port(input).value as number, min, max);
  }

  vector(input: string): Vec3 {
    const { x, y, z } = this.#port(input).value as Vec3;
    return { x: clamp(x, -TAME, TAME), y: clamp(y, -TAME, TAME), z: clamp(z, -TAME, TAME) };
  }

  text(input: string): string {
    return fromPortText(this.#port(input).value as string);
  }

  write(name: string, value: PortValue): void {
    this.#port(name).value = value;
  }

  /** Gives an input a first value that depends on how the device was built. */
  preset(input: string, value: PortValue): void {
    Object.assign(this.#port(input), { initial: value, value });
  }

  /** Pushes the first end's point with a force for one tick. */
  pushMount(force: Vec3): void {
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
