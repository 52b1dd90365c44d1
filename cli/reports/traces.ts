import type { Simulation } from "../../runtime/index";
import { InputError } from "../../runtime/text/index";

/** A stretch of ticks: its first, and its lowest and highest samples in the order in which they came. */
type Stretch = { readonly tick: number; first?: Sample; second?: Sample };
export type Sample = readonly [tick: number, value: number];

const MAX_STRETCHES = 4000;

function take(stretch: Stretch, sample: Sample): void {
  const all = [stretch.first, stretch.second, sample].filter((each) => each !== undefined).sort((p, q) => p[1] - q[1]);
  [stretch.first, stretch.second] = [all[0], all[all.length - 1]].sort((p, q) => p[0] - q[0]);
}

/** One signal over a run of any length, in bounded memory. Thinning keeps every peak. */
export class Trace {
  #stretches: Stretch[] = [];
  #width = 1;

  constructor(readonly signal: string) {}

  get samples(): Sample[] {
    return [...new Set(this.#stretches.flatMap(({ first, second }) => [first, second]))].filter(
      (each) => each !== undefined,
    );
  }

  add(sample: Sample): void {
    const tick = sample[0] - (sample[0] % this.#width);
    if (this.#stretches.at(-1)?.tick !== tick) this.#stretches.push({ tick });
    take(this.#stretches[this.#stretches.length - 1], sample);
    if (this.#stretches.length <= MAX_STRETCHES) return;
    const { samples } = this;
    this.#stretches = [];
    this.#width *= 2;
    for (const each of samples) this.add(each);
  }
}

/** Samples some signals at each tick. */
export class Traces {
  list: Trace[] = [];
  #sim: Simulation | undefined;

  /** Throws `InputError` for a signal that is not there, or is no number. */
  constructor(
    private readonly signals: readonly string[],
    sim: Simulation,
  ) {
    for (const signal of signals)
      if (typeof sim.signal(signal) !== "number") throw new InputError(`${signal} is text, and cannot be plotted.`);
    this.sample(sim);
  }

  /** Another simulation starts them afresh. A signal that has gone is left to end. */
  sample(sim: Simulation): void {
    if (sim !== this.#sim) this.list = this.signals.map((signal) => new Trace(signal));
    this.#sim = sim;
    for (const trace of this.list) {
      try {
        const value = sim.signal(trace.signal);
        if (typeof value === "number") trace.add([sim.ticks, value]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
}
