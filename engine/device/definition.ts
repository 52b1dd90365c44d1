import type { z } from "zod";
import type { Traits } from "../body/traits";
import type { CollisionFilter } from "../geometry/filter";
import type { Material } from "../geometry/materials";
import type { Primitive } from "../geometry/shape";
import type { ConstraintSettings } from "../jolt/constraint";
import { EMPTY_VALUE, type Port, type PortType, type PortValue } from "../math/ports";
import type { Quat } from "../math/quat";
import type { Vec3 } from "../math/vec3";
import type { Device } from "./device";

export interface PortSpec {
  readonly type: PortType;
  readonly initial: PortValue;
  readonly description: string;
  /** Leaves the port out of the state hash. A port that is added to a released type needs this, or recordings diverge. */
  readonly unhashed?: boolean;
  /** See `Port.encodes`. */
  readonly encodes?: string;
}

export const port = (type: PortType, description: string, initial = EMPTY_VALUE[type]): PortSpec => ({
  type,
  initial,
  description,
});

type PortSpecs = Readonly<Record<string, PortSpec>>;

export type MergeMode = "welded" | "parented";

export type Held = "points" | "frames";

/** The one degree of freedom of a hinge or a slider. */
export interface Coordinate {
  /** The name of its output. */
  readonly name: "angle" | "length";
  /** −1 if the output measures end B relative to end A. */
  readonly sign: 1 | -1;
  /** Whether the output stays within ±180°. */
  readonly wraps: boolean;
}

/** A gear keeps the sum of its terms at zero. Each term is a factor times a joint's rate, in rad/s or units/s. */
export interface GearTerm {
  readonly joint: Device;
  readonly factor: number;
}

/** The part of a gear's state that the solver uses. */
export interface GearState {
  /** The integral of the sum of the terms, which the solver steers back to zero. */
  error: number;
  /** The force that the joints apply during Jolt's step. Each joint receives this times its factor. */
  steadyForce: number;
  /** The steady force plus the solver's correction: the whole force of the last substep. */
  force: number;
}

/** Numbered cells that E2 reads and writes through a wirelink. An address is an integer from 0 to `size` − 1. */
export interface MemoryCells<Settings, State> {
  size(device: Device<Settings, State>): number;
  read(device: Device<Settings, State>, address: number): number;
  /** Stores one run's finite values, by address. Absent for read-only memory. */
  write?(device: Device<Settings, State>, values: ReadonlyMap<number, number>): void;
}

/** A body that a part creates, such as a wheel. The body has the part's name, and `pos` is in the part's frame. */
export interface OwnBody {
  readonly shape: Primitive;
  /** kg */
  readonly mass: number;
  /** The name of one of the scene's materials, or a material. */
  readonly material: string | Material;
  readonly traits?: Partial<Traits>;
  readonly filter?: CollisionFilter;
  readonly pos?: Vec3;
  /** Turns the part's frame, and the body with it. */
  readonly rot?: Quat;
}

/**
 * The definition of a type of joint or part: its settings, its ports and its law. The scene schema and the reference
 * pages are derived from it. The values in a device's `state` must be plain data that is replaced, never mutated.
 */
export interface DeviceType<Settings = object, State = object, Shape = z.ZodRawShape> {
  readonly summary: string;
  readonly law: string;
  /** How the law differs from the game's. */
  readonly approximation?: string;
  readonly settings: Shape;
  readonly inputs?: PortSpecs;
  readonly outputs?: PortSpecs;
  /** True for a joint with a separate anchor on each body (`at` and `to`), instead of one shared anchor. */
  readonly twoEnded?: boolean;
  /** Whether the two bodies collide with each other by default. */
  readonly collide?: boolean;
  /** False if the device does not join its bodies into one contraption. */
  readonly connects?: boolean;
  /**
   * What the device keeps together, apart from its `coordinate`: its two anchor points, or its two whole frames. Absent if
   * either body can be moved without the other.
   */
  readonly holds?: Held | ((settings: NoInfer<Settings>) => Held | undefined);
  /** Present for a hinge or a slider. A hinge's state must extend `HingeState`. */
  readonly coordinate?: Coordinate;
  /** The minimum mass of body `a` while the device holds it, in kg. */
  readonly heldMass?: number;
  /** Returns an error message if the combination of settings is invalid. */
  check?(settings: Settings): string | undefined;
  /** The inputs whose names or types depend on the settings. They add to `inputs`, and replace any of the same name. */
  inputsFor?(settings: Settings): PortSpecs;
  /** The outputs whose names or types depend on the settings, likewise. */
  outputsFor?(settings: Settings): PortSpecs;
  /** Further names by which a wirelink reaches ports: the game's older names, and outputs' names that inputs also have. */
  readonly aliases?: Readonly<Partial<Record<Port["direction"], ReadonlyMap<string, string>>>>;
  ownBody?(settings: Settings): OwnBody;
  /** The name of a body to use as end B in place of `ownBody`. Only the part's building reads the name. */
  existingBody?(settings: Settings): string | undefined;
  /** The names of the joints that the device acts on or measures. Each has a `coordinate`, and is removed after it. */
  joints?(settings: Settings): string[];
  /** Present for a gear, whose state must extend `GearState`. An empty list turns the gear off. */
  gearTerms?(device: Device<Settings, NoInfer<State>>): GearTerm[];
  /** Runs once when the device is added, and returns its initial state. */
  start?(device: Device<Settings, unknown>): State;
  /**
   * Whether the device merges its bodies into one assembly. With `"parented"`, body `a` contributes no mass or shape.
   */
  mergeMode?(device: Device<Settings, NoInfer<State>>): MergeMode | undefined;
  /** The device's constraints. They are recreated whenever either assembly is rebuilt, so they may depend on masses. */
  constraints?(device: Device<Settings, NoInfer<State>>): ConstraintSettings[];
  /**
   * Present for a servo: the largest impulse with which it resists a motion within one tick, divided by the momentum that
   * its own two bodies have in that motion. It must not depend on the bodies' poses.
   */
  relativeStiffness?(device: Device<Settings, NoInfer<State>>): number;
  /** The position error of the constraints, in units. */
  constraintError?(device: Device<Settings, NoInfer<State>>): number;
  readonly memory?: MemoryCells<Settings, NoInfer<State>>;
  /**
   * Runs for each value that an E2 chip sends to an input by wire or wirelink, so a pulse within a tick is seen. The input
   * already has the value. Outputs that the hook changes travel along their wires in the same way. The hook must not edit
   * the world. Other sources set an input without calling it.
   */
  onInput?(device: Device<Settings, NoInfer<State>>, input: string): void;
  /** Runs when a player presses Use on the part's body. */
  onUse?(device: Device<Settings, NoInfer<State>>, player: Device<unknown, unknown>): void;
  /** Runs after the scene, the timeline or the host has set an input, even to the value that the input had. */
  onSet?(device: Device<Settings, NoInfer<State>>, input: string): void;
  /** Runs at the start of a tick, before the chips. */
  beforeChips?(device: Device<Settings, NoInfer<State>>): void;
  /**
   * Runs for all devices before any `beforeStep`. No other hook may edit the world between the chips and the step,
   * because an edit discards the forces added so far.
   */
  editBeforeStep?(device: Device<Settings, NoInfer<State>>): void;
  /** Runs after the chips and before the step. Most laws add their forces here. */
  beforeStep?(device: Device<Settings, NoInfer<State>>): void;
  /**
   * The minimum number of substeps per tick in which `beforeSubstep` must run. 0, the default, turns `beforeSubstep`
   * off, and 1 accepts however many substeps the bodies take. The hook runs again after each edit of the contraption,
   * so its result may depend on masses.
   */
  minSubsteps?(device: Device<Settings, NoInfer<State>>): number;
  /**
   * Runs before each substep in which one of the bodies moves, if `minSubsteps` is above 0. The velocities already
   * include the tick's impulses.
   */
  beforeSubstep?(device: Device<Settings, NoInfer<State>>, seconds: number): void;
  /** Runs after each substep before which `beforeSubstep` ran. */
  afterSubstep?(device: Device<Settings, NoInfer<State>>, seconds: number): void;
  /** Runs after the step and after every `measure`. It may edit the world. */
  afterStep?(device: Device<Settings, NoInfer<State>>): void;
  /** Runs just before an attached body is removed because its health has reached 0. */
  onDestroyed?(device: Device<Settings, NoInfer<State>>): void;
  /** Present for a sensor. Writes the true values to the outputs, without noise, rounding or delay. */
  measureIdeally?(device: Device<Settings, NoInfer<State>>): void;
  /** Writes the outputs. It runs once after the device is added, and then after every step. */
  measure?(device: Device<Settings, NoInfer<State>>): void;
}

/** All the inputs of a device that has these settings. */
export const inputSpecsOf = (type: DeviceType, settings: object): PortSpecs => ({
  ...type.inputs,
  ...type.inputsFor?.(settings),
});

export const outputSpecsOf = (type: DeviceType, settings: object): PortSpecs => ({
  ...type.outputs,
  ...type.outputsFor?.(settings),
});

/** Whether a part with these settings adds a body, which has the part's name and is removed with it. */
export const addsBody = (type: DeviceType, settings: object): boolean =>
  type.ownBody !== undefined && type.existingBody?.(settings) === undefined;

export const heldBy = ({ holds }: DeviceType, settings: object): Held | undefined =>
  typeof holds === "function" ? holds(settings) : holds;

export type SettingsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export function defineDevice<Shape extends z.ZodRawShape, State extends object = object>(
  type: DeviceType<SettingsOf<Shape>, State, Shape>,
): DeviceType {
  return type as unknown as DeviceType;
}
