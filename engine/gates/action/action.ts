/** The definition of an action: one of the functions that a gate can compute. */
import type { DeviceContext } from "../../device/context";
import type { Device } from "../../device/device";
import type { Vec3 } from "../../math/vec3";
import type { GateInput, GateOutput } from "./ports";

/** A gate's variables. Their names and types are part of a save's portable layer. */
export type Variables = Record<string, number | boolean | string | Vec3>;

/** The gate that is running an action. */
export interface ActionContext<V = Variables> {
  readonly device: Device<unknown, unknown>;
  readonly world: DeviceContext;
  /** `evaluate`, `effect.apply` and `cells.write` may assign to these. */
  readonly variables: V;
  /** Returns 0 for a cell that has not been written. */
  load(address: number): number;
  /** Does nothing for an address that is not a cell's. */
  store(address: number, value: number): void;
  clearCells(): void;
  /** Charges the tick's budget for work that does not take constant time. A step is about one byte's work. */
  charge(steps: number): void;
  warn(cause: string): void;
}

/**
 * When a gate evaluates. Without a schedule, it evaluates when an input has changed.
 * - `"polled"`: in every tick, and again when an input has changed. Such an action reads the world.
 * - `"timed"`: exactly once in every tick. Such an action advances time.
 */
export type Schedule = "polled" | "timed";

export interface ActionOptions<Inputs, V> {
  readonly schedule?: Schedule;
  /** The initial values. */
  readonly variables?: V;
  /** Whether the action calls `charge`. An action with a string port is always metered. */
  readonly isMetered?: boolean;
  /** The cells that a wirelink can address. Without `read` and `write`, they are those of `load` and `store`. */
  readonly cells?: {
    readonly size: number;
    read?(address: number, gate: ActionContext<NoInfer<V>>): number;
    /** Returns whether the gate must evaluate again. */
    write?(address: number, value: number, gate: ActionContext<NoInfer<V>>): boolean;
  };
  /** The action's effect on the world, and the hook of the device in which it runs. */
  readonly effect?: {
    readonly hook: "editBeforeStep" | "beforeStep" | "afterStep";
    apply(inputs: Inputs, gate: ActionContext<NoInfer<V>>): void;
  };
}

export interface Action extends ActionOptions<unknown[], Variables> {
  readonly description: string;
  readonly inputs: readonly GateInput[];
  readonly outputs: readonly GateOutput[];
  /** Returns the only output's value, or a list with one for each output. Undefined gives every output its empty value. */
  evaluate(inputs: unknown[], gate: ActionContext): unknown;
}

/** The actions of one family, by their keys in Wiremod. */
export type Family = Readonly<Record<string, Action>>;

/** The result with which `evaluate` leaves every output as it is. */
export const KEEP_OUTPUTS = Symbol("keep outputs");

type InputValues<Ports> = { -readonly [I in keyof Ports]: Ports[I] extends GateInput<infer T> ? T : never };

type Result<Ports> =
  | (Ports extends readonly [GateOutput<infer T>]
      ? T
      : { [I in keyof Ports]: Ports[I] extends GateOutput<infer T> ? T : never })
  // A tuple among the alternatives makes TypeScript infer a returned list as a tuple.
  | readonly [never]
  | typeof KEEP_OUTPUTS
  | undefined;

export function action<
  const Inputs extends readonly GateInput[],
  const Outputs extends readonly GateOutput[],
  V = Variables,
>(
  description: string,
  inputs: Inputs,
  outputs: Outputs,
  evaluate: (inputs: InputValues<Inputs>, gate: ActionContext<NoInfer<V>>) => Result<Outputs>,
  options?: ActionOptions<InputValues<Inputs>, V>,
): Action {
  return { description, inputs, outputs, evaluate, ...options } as unknown as Action;
}

export const POLLED = { schedule: "polled" } as const;
export const TIMED = { schedule: "timed" } as const;
