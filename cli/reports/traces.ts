import type { Simulation } from "../../runtime/index";
import { InputError } from "../../runtime/text/index";

/** A range of ticks that starts at `tick`, with its minimum and maximum samples in time order. */
type Bucket = { readonly tick: number; first?: Sample; second?: Sample };
export type Sample = readonly [tick: number, value: number];

const MAX_BUCKETS = 4000;

function addToBucket(bucket: Bucket, sample: Sample): void {
  const all = [bucket.first, bucket.second, sample].filter((each) => each !== undefined).sort((p, q) => p[1] - q[1]);
  [bucket.first, bucket.second] = [all[0], all[all.length - 1]].sort((p, q) => p[0] - q[0]);
}

/** One signal over a simulation of any length, in bounded memory. Min-max downsampling preserves peaks. */
export class Trace {
  #buckets: Bucket[] = [];
  #ticksPerBucket = 1;

  constructor(
    readonly signal: string,
    readonly firstTick = 0,
  ) {}

  get samples(): Sample[] {
    return [...new Set(this.#buckets.flatMap(({ first, second }) => [first, second]))].filter(
      (each) => each !== undefined,
    );
  }

  add(sample: Sample): void {
    const tick = sample[0] - (sample[0] % this.#ticksPerBucket);
    if (this.#buckets.at(-1)?.tick !== tick) this.#buckets.push({ tick });
    addToBucket(this.#buckets[this.#buckets.length - 1], sample);
    if (this.#buckets.length <= MAX_BUCKETS) return;
    const { samples } = this;
    this.#buckets = [];
    this.#ticksPerBucket *= 2;
    for (const each of samples) this.add(each);
  }
}

/** Samples some signals at each tick. */
export class Traces {
  list: Trace[] = [];
  #sim: Simulation | undefined;

  /** Throws `InputError` for a signal that does not exist or is not a number. */
  constructor(
    private readonly signals: readonly string[],
    sim: Simulation,
  ) {
    for (const signal of signals)
      if (typeof sim.signal(signal) !== "number") throw new InputError(`${signal} is text, and cannot be plotted.`);
    this.sample(sim);
  }

  /** A different simulation resets the traces. The trace of a signal that has disappeared ends there. */
  sample(sim: Simulation): void {
    if (sim !== this.#sim) this.list = this.signals.map((signal) => new Trace(signal, sim.ticks));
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
