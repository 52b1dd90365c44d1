import { Slot, type ValueType } from "../../protocol/index";
import type { Ang } from "../math/ang";
import type { Vec } from "../math/vec";
import type { Body } from "./body";
import { host, parse, shared, stringify } from "./bridge";
import { type Cancel, Handlers } from "./handlers";
import { expectType, flatten, typeOf, unflatten } from "./values";

/** The values that a port can carry. Outside the chip, a boolean is the number 0 or 1. `null` means no body. */
export type PortValue = number | boolean | string | Vec | Ang | Body | null;

/** The type of a port whose initial value is a `T`. */
export type PortOf<T> = T extends number
  ? number
  : T extends boolean
    ? boolean
    : T extends string
      ? string
      : T extends Body | null
        ? Body | null
        : T;

/** An input port of the chip. */
export interface Input<T> {
  /** The value in this tick. */
  readonly value: T;
  /** Calls `handler` with the new value in each tick in which the value has changed, before timers and `onTick`. */
  onChange(handler: (value: T) => void): Cancel;
}

/** An output port of the chip, whose value is the signal `chip.Name`. */
export interface Output<T> {
  /** The output keeps this value until it is set again. A non-finite number is ignored, with a warning. */
  value: T;
}

/** Display settings for a port's plots and sliders. They do not limit the port's value. */
export interface PortOptions {
  /** The unit, such as `"deg"`. */
  unit?: string;
  /** The slider's minimum. */
  min?: number;
  /** The slider's maximum. */
  max?: number;
}

/** A param's range, which the tuner searches and the slider covers. A value outside the range is an error. */
export interface ParamOptions {
  /** The minimum value. */
  min?: number;
  /** The maximum value. */
  max?: number;
  /** The unit, such as `"1/s"`. */
  unit?: string;
}

const toHostArguments = (value: unknown): unknown[] =>
  typeof value === "string" ? [stringify(value)] : flatten(value);

/** The inputs that have handlers, by their index. */
const subscribedInputs: { port: Port; handlers: Handlers<unknown> }[] = [];

/** @internal */
export function deliverInputChange(index: number): void {
  subscribedInputs[index]?.handlers.fire(subscribedInputs[index].port.value);
}

class Port {
  readonly #name: string;
  readonly #type: ValueType;
  readonly #isBoolean: boolean;
  readonly #index: number;

  constructor(direction: string, name: string, initial: unknown, options: PortOptions | undefined) {
    const type = typeOf(initial);
    if (!type)
      throw new TypeError(`An ${direction} needs an initial value: a number, boolean, string, vec, ang, body or null`);
    this.#name = name;
    this.#type = type;
    this.#isBoolean = typeof initial === "boolean";
    const value = toHostArguments(initial);
    this.#index =
      direction === "input" ? host.declareInput(name, type, ...value) : host.declareOutput(name, type, ...value);
    if (options) host.setPortOptions(this.#index, stringify(options));
  }

  get value(): unknown {
    const text = host.readPort(this.#index) as string;
    if (this.#type === "number") return this.#isBoolean ? shared[Slot.Result] !== 0 : shared[Slot.Result];
    if (this.#type === "string") return parse(text);
    return unflatten(this.#type, shared[Slot.Result], shared[Slot.Result + 1], shared[Slot.Result + 2]);
  }

  set value(value: unknown) {
    if (typeof value === "number" && this.#type === "number") {
      host.writePort(this.#index, value);
      return;
    }
    expectType(value, this.#type, `The port "${this.#name}"`);
    host.writePort(this.#index, ...toHostArguments(value));
  }

  onChange(handler: (value: unknown) => void): Cancel {
    host.subscribeToInput(this.#index);
    subscribedInputs[this.#index] ??= { port: this, handlers: new Handlers() };
    return subscribedInputs[this.#index].handlers.add(handler);
  }

  [Symbol.toPrimitive](): never {
    throw new TypeError(`"${this.#name}" is a port. Use its .value`);
  }
}

/**
 * Declares an input, in any unit. Call this at the script's top level. `initial` sets the input's type, and is its
 * value until the scene, a wire or the host sets the signal `chip.Name`.
 */
export function input<T extends PortValue>(name: string, initial: T, options?: PortOptions): Input<PortOf<T>> {
  return new Port("input", name, initial, options) as Input<PortOf<T>>;
}

/**
 * Declares an output, in any unit. Call this at the script's top level. `initial` sets the output's type and initial
 * value.
 */
export function output<T extends PortValue>(name: string, initial: T, options?: PortOptions): Output<PortOf<T>> {
  return new Port("output", name, initial, options) as Output<PortOf<T>>;
}

/**
 * Declares a tunable number, in any unit. Call this at the script's top level. Returns `value`, unless the scene's
 * `params` or the signal `chip.Name` overrides it. Setting that signal later hot-reloads the chip, as an edit of the
 * script would.
 */
export function param(name: string, value: number, options: ParamOptions = {}): number {
  return host.declareParam(name, typeof value === "number" ? value : Number.NaN, stringify(options));
}
