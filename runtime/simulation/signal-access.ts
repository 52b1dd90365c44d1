/** Reads and sets signals for a program that names them in messages. */
import { toTriple } from "../../engine/math/vec3";
import type { Quantity } from "../chip/quantities";
import { type Signals, splitSignal } from "../chip/signals";
import { withErrorPrefix } from "../text/errors";
import { internalsOf } from "./internals";
import type { Simulation } from "./simulation";

/** Reads signals as `sim.signal` does, but looks each name up only when its owner has changed. */
export class SignalReader {
  readonly #signals: Signals;
  readonly #found = new Map<string, { owner: string; identity: unknown; quantity: Quantity; component?: number }>();

  constructor(sim: Simulation) {
    this.#signals = internalsOf(sim).live.runtime.signals;
  }

  /** A whole vector or angle gives its three components. Throws `InputError`. */
  read(name: string): number | string | readonly number[] {
    const signals = this.#signals;
    let found = this.#found.get(name);
    // A destroyed body has signals, but no identity.
    if (!found?.identity || found.identity !== signals.identify(found.owner)) {
      this.#found.delete(name);
      const [[owner], [quantity, component]] = [splitSignal(name), signals.find(name)];
      found = { owner, identity: signals.identify(owner), quantity, component };
      this.#found.set(name, found);
    }
    const { quantity, component } = found;
    if (quantity.type === "string" || quantity.type === "body") return signals.read(name);
    const value = quantity.read();
    if (typeof value !== "object") return value;
    return component === undefined ? toTriple(value) : toTriple(value)[component];
  }
}

/** Sets all of the signals, or throws `InputError` and sets none. */
export function setSignals(sim: Simulation, values: Readonly<Record<string, unknown>>): void {
  const entries = Object.entries(values);
  const { signals, chips } = internalsOf(sim).live.runtime;
  if (entries.length > 1)
    for (const [name, value] of entries) withErrorPrefix(`Cannot set ${name}: `, () => signals.prepareSet(name, value));
  // A valid value for a param can still be refused, by the reload that it causes.
  const isParam = ([name]: [string, unknown]): boolean => {
    const [chip, key] = splitSignal(name);
    return chips.get(chip)?.ports.params.has(key) === true;
  };
  const before = entries.length > 1 && entries.some(isParam) ? sim.snapshot() : undefined;
  try {
    for (const [name, value] of entries) sim.set(name, value as never);
  } catch (error) {
    if (before) sim.restore(before);
    throw error;
  }
}
