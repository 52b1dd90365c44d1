/** Runs a loop from a saved state, with a signal added at one point. */

/** A closed loop at one tick. The state is immutable, so many experiments can start from it. */
export interface LoopState {
  readonly tick: number;
  /** Simulates one tick for each value in `injected`, which is added to the loop's signal. */
  advance(injected: readonly number[]): Slice;
}

export interface Slice {
  readonly next: LoopState;
  /** The loop's signal in each tick, before the addition. */
  readonly returned: readonly number[];
  /** A fixed linear combination of all bodies' movements in each tick, in units and degrees. */
  readonly movements: readonly number[];
  /** The reason that the simulation stopped early. */
  readonly error?: string;
}

export interface Loop {
  readonly signal: string;
  readonly tickRate: number;
  readonly start: LoopState;
  /** A moderate amplitude, if the signal's unit is known. */
  readonly amplitude?: number;
  /** Names a chip that cannot close the loop, because it has faulted or is paused. */
  readonly stoppedChip?: string;
}

/** The ticks in which a loop's signal takes a new value: `offset`, and every `period` ticks after it. */
export interface Sampling {
  readonly period: number;
  readonly offset: number;
  /** Whether the signal keeps its value between those ticks, as a wire does. A push is zero between them. */
  readonly isHeld: boolean;
}

export const EVERY_TICK: Sampling = { period: 1, offset: 0, isHeld: true };

/** Work that pauses after each slice, and yields the number of ticks that the slice simulated. */
export type Sliced<Result> = Generator<number, Result, void>;

const SLICE_TICKS = 128;

/** One simulation with one injected signal. Both the signal and the result have one value for each sample. */
export class Experiment {
  readonly returned: number[] = [];
  error: string | undefined;
  /** By tick. */
  readonly #movements: number[] = [];
  #ticks = 0;

  constructor(
    public state: LoopState,
    private readonly sampling: Sampling,
    private readonly shape: readonly number[] = [],
    readonly amplitude = 0,
  ) {}

  /** Continues until there are this many samples, or until an error. Nothing is injected after the shape's end. */
  *extendTo(samples: number): Sliced<void> {
    const { period, offset, isHeld } = this.sampling;
    const end = offset + samples * period;
    while (this.#ticks < end && this.error === undefined) {
      const first = this.#ticks - offset;
      const isSample = (i: number): boolean => first + i >= 0 && (first + i) % period === 0;
      const injected = Array.from({ length: Math.min(SLICE_TICKS, end - this.#ticks) }, (_, i) =>
        isHeld || isSample(i) ? this.amplitude * (this.shape[Math.floor((first + i) / period)] ?? 0) : 0,
      );
      const { next, returned, movements, error } = this.state.advance(injected);
      this.#movements.push(...movements);
      this.returned.push(...returned.filter((_, i) => isSample(i)));
      this.state = next;
      this.error = error;
      this.#ticks += injected.length;
      yield injected.length;
    }
  }

  /** Roughly the largest distance, in units or degrees, by which the injection has moved a body. */
  displacementFrom(baseline: Experiment): number {
    let [displacement, largest] = [0, 0];
    for (const [i, movement] of this.#movements.slice(0, baseline.#movements.length).entries()) {
      displacement += movement - baseline.#movements[i];
      largest = Math.max(largest, Math.abs(displacement));
    }
    return largest;
  }

  /** The change that the injection has caused, per unit of amplitude. Seeded noise is the same in both, and cancels. */
  responseOver(baseline: Experiment): number[] {
    return this.returned
      .slice(0, baseline.returned.length)
      .map((value, i) => (value - baseline.returned[i]) / this.amplitude);
  }
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** Finds out from a response whether the signal comes from a chip or a sensor that skips ticks regularly. */
export function samplingOf(response: readonly number[]): Sampling {
  const rounding = 1e-9 * Math.max(...response.map(Math.abs));
  for (const isHeld of [false, true]) {
    const ticks = [...response.keys()].filter(
      (i) => Math.abs(response[i] - (isHeld ? (response[i - 1] ?? 0) : 0)) > rounding,
    );
    const period = ticks.reduce((divisor, tick) => gcd(divisor, tick - ticks[0]), 0);
    if (period > 1 && ticks.length >= 6) return { period, offset: ticks[0] % period, isHeld };
  }
  return EVERY_TICK;
}
