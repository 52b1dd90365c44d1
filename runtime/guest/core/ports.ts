import { Slot, type ValueType } from "../../protocol/index";
import type { Ang } from "../math/ang";
import type { Vec } from "../math/vec";
import type { Body } from "./body";
import { host, parse, shared, stringify } from "./bridge";
import { type Cancel, Handlers } from "./handlers";
import { expectType, flatten, typeOf, unflatten } from "./values";

/** What a port can carry. A boolean is the number 0 or 1 from outside; `null` is no body. */
export type PortValue = number | boolean | string | Vec | Ang | Body | null;

/** The type of a port whose first value is a `T`. */
export type PortOf<T> = T extends number
  ? number
  : T extends boolean
    ? boolean
    : T extends string
      ? string
      : T extends Body | null
        ? Body | null
        : T;

/** A value that comes into the chip. */
export interface Input<T> {
  /** The value in this tick. */
  readonly value: T;
  /** Calls `handler` with the new value in each tick in which it differs, before timers and `onTick`. */
  onChange(handler: (value: T) => void): Cancel;
}

/** A value that the chip gives out, as the signal `chip.Name`. */
export interface Output<T> {
  /** It holds until it is set again. A number that is not finite is dropped, with a warning. */
  value: T;
}

/** What plots and sliders show of a port. Nothing is limited by it. */
export interface PortOptions {
  /** Its unit, such as `"deg"`. */
  unit?: string;
  /** Where a slider for it starts. */
  min?: number;
  /** Where that slider ends. */
  max?: number;
}

/** The range that a tuner searches and a slider covers. A value outside it is an error. */
export interface ParamOptions {
  /** The least value. */
  min?: number;
  /** The most value. */
  max?: number;
  /** Its unit, such as `"1/s"`. */
  unit?: string;
}

const forHost = (value: unknown): unknown[] => (typeof value === "string" ? [stringify(value)] : flatten(value));

/** The inputs that have handlers, by their index. */
const watched: { port: Port; handlers: Handlers<unknown> }[] = [];

/** @internal */
export function deliverInputChange(index: number): void {
  watched[index]?.handlers.fire(watched[index].port.value);
}

class Port {
  readonly #name: string;
  readonly #type: ValueType;
  readonly #flag: boolean;
  readonly #index: number;

  constructor(direction: string, name: string, initial: unknown, options: PortOptions | undefined) {
    const type = typeOf(initial);
    if (!type)
      throw new TypeError(`An ${direction} needs a first value: a number, boolean, string, vec, ang, body or null`);
    this.#name = name;
    this.#type = type;
    this.#flag = typeof initial === "boolean";
    const value = forHost(initial);
    this.#index =
      direction === "input" ? host.declareInput(name, type, ...value) : host.declareOutput(name, type, ...value);
    if (options) host.setPortOptions(this.#index, stringify(options));
  }

  get value(): unknown {
    const text = host.readPort(this.#index) as string;
    if (this.#type === "number") return this.#flag ? shared[Slot.Result] !== 0 : shared[Slot.Result];
    if (this.#type === "string") return parse(text);
    return unflatten(this.#type, shared[Slot.Result], shared[Slot.Result + 1], shared[Slot.Result + 2]);
  }

  set value(value: unknown) {
    if (typeof value === "number" && this.#type === "number") {
      host.writePort(this.#index, value);
      return;
    }
    expectType(value, this.#type, `The port "${this.#name}"`);
    host.writePort(this.#index, ...forHost(value));
  }

  onChange(handler: (value: unknown) => void): Cancel {
    host.subscribeToInput(this.#index);
    watched[this.#index] ??= { port: this, handlers: new Handlers() };
    return watched[this.#index].handlers.add(handler);
  }

  [Symbol.toPrimitive](): never {
    throw new TypeError(`"${this.#name}" is a port. Use its .value`);
  }
}

/**
 * Declares an input, at the top level. `initial` gives its type, and its value until the scene, a
 * wire or the host sets the signal `chip.Name`. The unit is yours to choose.
 */
export function input<T extends PortValue>(name: string, initial: T, options?: PortOptions): Input<PortOf<T>> {
  return new Port("input", name, initial, options) as Input<PortOf<T>>;
}

/** Declares an output, at the top level. `initial` gives its type and first value. The unit is yours to choose. */
export function output<T extends PortValue>(name: string, initial: T, options?: PortOptions): Output<PortOf<T>> {
  return new Port("output", name, initial, options) as Output<PortOf<T>>;
}

/**
 * Declares a tunable number, in a unit of your choice, at the top level. It gives `value`, unless the scene's
 * `params` or the signal `chip.Name` has another. Setting it later hot-reloads the chip, as editing it would.
 */
export function param(name: string, value: number, options: ParamOptions = {}): number {
  return host.declareParam(name, typeof value === "number" ? value : Number.NaN, stringify(options));
}
