import { tickInterval } from "../core/clock";
import { persist } from "../core/persist";
import { Vec } from "../math/vec";
import { checkFinite, checkNonNegative, checkStateName } from "./checks";

type Value = number | Vec;

/** Returns the fraction of the gap between output and input that the output closes in `dt` seconds. */
type StepFraction = (gap: number, dt: number) => number;

/** @internal The fraction of the gap to its input that a first-order low-pass filter closes in `dt` seconds. */
export const smoothingFactor = (cutoff: number, dt: number): number =>
  dt > 0 ? 1 - Math.exp(-2 * Math.PI * cutoff * dt) : 0;

/** A filter whose output follows its input. The output starts at the first input, unless a start value was given. */
export class Filter {
  readonly #stepFraction: StepFraction;
  readonly #state: { value: Value | null };

  constructor(name: string, stepFraction: StepFraction, start: Value | null) {
    this.#stepFraction = stepFraction;
    this.#state = persist(checkStateName(name), { value: start });
  }

  /**
   * Takes the next input and returns the output, in the same unit. `dt` is the seconds since the last update, by
   * default one tick.
   */
  update(input: number, dt?: number): number;
  /** Filters a vector, in any frame. */
  update(input: Vec, dt?: number): Vec;
  update(input: Value, dt = tickInterval()): Value {
    const state = this.#state;
    const last = typeof state.value === typeof input ? (state.value ?? input) : input;
    const gap = checkFinite(
      input instanceof Vec ? input.distance(last as Vec) : Math.abs(input - (last as number)),
      "The input",
    );
    const fraction = gap && this.#stepFraction(gap, checkNonNegative(dt, "dt"));
    if (fraction >= 1) state.value = input;
    else
      state.value =
        last instanceof Vec ? last.lerp(input as Vec, fraction) : last + ((input as number) - last) * fraction;
    return state.value;
  }

  /** Restarts from `value`, in the input's unit. Without `value`, the filter restarts from the next input. */
  reset(value?: number | Vec): void {
    this.#state.value = value ?? null;
  }
}

/**
 * Creates a first-order low-pass filter with a cut-off in Hz. Its state is stored under `name`, and survives a hot
 * reload.
 */
export function lowPass(name: string, cutoff: number, start?: number | Vec): Filter {
  checkNonNegative(cutoff, "The cut-off");
  return new Filter(name, (_, dt) => smoothingFactor(cutoff, dt), start ?? null);
}

/**
 * Creates a filter whose output changes by at most `rate` units/s. Its state is stored under `name`, and survives a hot
 * reload.
 */
export function rateLimiter(name: string, rate: number, start?: number | Vec): Filter {
  checkNonNegative(rate, "The rate");
  return new Filter(name, (gap, dt) => dt && (rate * dt) / gap, start ?? null);
}
