import { tickInterval } from "../core/clock";
import { persist } from "../core/persist";
import { Vec } from "../math/vec";
import { blend, finite, notNegative, stateKey } from "./settings";

type Value = number | Vec;

/** How far to go, as a share of a gap of this size. */
type Law = (gap: number, dt: number) => number;

/** A value that follows its input. It starts at the first input, unless it has been given a start. */
export class Filter {
  readonly #law: Law;
  readonly #state: { value: Value | null };

  constructor(name: string, law: Law, start: Value | null) {
    this.#law = law;
    this.#state = persist(stateKey(name), { value: start });
  }

  /** Takes the next input, `dt` seconds after the last, and gives the output in the same unit. Default: one tick. */
  update(input: number, dt?: number): number;
  /** The same for a vector, in any frame. */
  update(input: Vec, dt?: number): Vec;
  update(input: Value, dt = tickInterval()): Value {
    const state = this.#state;
    const last = typeof state.value === typeof input ? (state.value ?? input) : input;
    const gap = finite(
      input instanceof Vec ? input.distance(last as Vec) : Math.abs(input - (last as number)),
      "The input",
    );
    const share = gap && this.#law(gap, notNegative(dt, "dt"));
    if (share >= 1) state.value = input;
    else state.value = last instanceof Vec ? last.lerp(input as Vec, share) : last + ((input as number) - last) * share;
    return state.value;
  }

  /** Starts again from `value` in the input's unit, or from the next input. */
  reset(value?: number | Vec): void {
    this.#state.value = value ?? null;
  }
}

/** Makes a first-order low-pass filter with this cut-off in Hz. Its state survives a hot reload under `name`. */
export function lowPass(name: string, cutoff: number, start?: number | Vec): Filter {
  notNegative(cutoff, "The cut-off");
  return new Filter(name, (_, dt) => blend(cutoff, dt), start ?? null);
}

/** Makes a filter that changes by at most `rate` units/s. Its state survives a hot reload under `name`. */
export function rateLimiter(name: string, rate: number, start?: number | Vec): Filter {
  notNegative(rate, "The rate");
  return new Filter(name, (gap, dt) => dt && (rate * dt) / gap, start ?? null);
}
