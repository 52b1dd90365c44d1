/** Estimates a closed loop's frequency response T, and the estimate's error, from two independent impulse responses. */
import { type Complex, distance, magnitude, rms, spectrumOf, transformAt } from "./spectrum";

export type ResponsePair = readonly [stronger: readonly number[], weaker: readonly number[]];

/** T at one frequency, which is in cycles per sample. `error` is the estimated magnitude of T's error. */
export interface Point {
  readonly frequency: number;
  readonly value: Complex;
  readonly error: number;
}

/** The weaker injection has half the amplitude, and so four times the variance. */
const WEIGHTS = [0.8, 0.2];
/** The error of the weighted mean, as a fraction of the difference between the two estimates. */
const ERROR_PER_DIFFERENCE = 0.7;
/** A slow tail can hide in fast noise, so a window also spans at least this many periods of its frequency. */
const MIN_CYCLES = 4;
/** The ratio of neighbouring frequencies: 40 points to a decade. */
const SPACING = 1.0592537251772889;
/** An error is averaged over this many points to each side. */
const ERROR_NEIGHBOURS = 4;
const MAX_EXTRA_POINTS = 1000;

/** The root mean squares of what two responses share, and of what they do not, between two indices. */
export function agreementOf([a, b]: ResponsePair, from: number, to: number): { common: number; differing: number } {
  const [common, differing] = [1, -1].map((sign) =>
    rms(a.slice(from, to).map((value, i) => (value + sign * b[from + i]) / 2)),
  );
  return { common, differing };
}

export class ClosedLoop {
  /** Ascending, from 0 to the Nyquist frequency. */
  readonly points: readonly Point[];
  /** The lag after which the two responses share nothing. Later samples would add only noise and distortion. */
  readonly #duration: number;

  /** The impulse responses have died away after `length` samples. */
  constructor(
    private readonly responses: ResponsePair,
    private readonly length: number,
  ) {
    let duration = 16;
    for (let from = duration; from < length; from *= 2) {
      const { common, differing } = agreementOf(responses, from, Math.min(2 * from, length));
      if (common > 2 * differing) duration = 2 * from;
    }
    this.#duration = duration;
    const frequencies = this.#frequencies();
    const estimates = frequencies.map((frequency) => this.#estimates(frequency));
    const differences = estimates.map(([a, b]) => distance(a, b));
    this.points = frequencies.map((frequency, i) => ({
      frequency,
      value: meanOf(estimates[i]),
      error: ERROR_PER_DIFFERENCE * rms(differences.slice(Math.max(0, i - ERROR_NEIGHBOURS), i + ERROR_NEIGHBOURS + 1)),
    }));
  }

  /** The point between two neighbours at which `measure` changes its sign. */
  rootBetween(low: Point, high: Point, measure: (value: Complex) => number): Point {
    let [from, to, value] = [low.frequency, high.frequency, low.value];
    for (let i = 0; i < 16; i++) {
      const middle = (from + to) / 2;
      value = meanOf(this.#estimates(middle));
      if (measure(value) > 0 === measure(low.value) > 0) from = middle;
      else to = middle;
    }
    return { frequency: (from + to) / 2, value, error: (low.error + high.error) / 2 };
  }

  /** The second estimate has a shorter window, so that the difference includes the error of cutting off the tail. */
  #estimates(frequency: number): Complex[] {
    const flat = Math.min(Math.max(this.#duration, MIN_CYCLES / frequency), 0.75 * this.length);
    const end = Math.min(1.5 * flat, this.length);
    return [1, 0.85].map((share, i) => transformAt(this.responses[i], frequency, share * flat, share * end));
  }

  /** A logarithmic grid, with more points wherever a resonance or a delay changes T faster than the grid could follow. */
  #frequencies(): number[] {
    const grid = [0];
    for (let frequency = 0.5; frequency > 0.2 / this.length; frequency /= SPACING) grid.push(frequency);
    const duration = Math.min(this.#duration, this.length);
    const { re, im } = spectrumOf(this.responses[0].slice(0, duration), 4 * duration);
    const extra: number[] = [];
    let last = 0;
    for (let bin = 1; bin < re.length / 2 && extra.length < MAX_EXTRA_POINTS; bin++) {
      const value: Complex = [re[bin], im[bin]];
      if (distance(value, [re[last], im[last]]) < 0.15 * Math.max(magnitude(value), 0.02)) continue;
      if (bin < last * SPACING * SPACING) extra.push(bin / re.length);
      last = bin;
    }
    return [...new Set([...grid, ...extra])].sort((p, q) => p - q);
  }
}

const meanOf = ([a, b]: readonly Complex[]): Complex => [
  WEIGHTS[0] * a[0] + WEIGHTS[1] * b[0],
  WEIGHTS[0] * a[1] + WEIGHTS[1] * b[1],
];
