/** Finds out whether a loop is steady, and whether a disturbance of it dies away. */
import { log } from "../../../engine/math/exp";
import { agreementOf, type ResponsePair } from "./closed-loop";
import { EVERY_TICK, Experiment, type Loop, type LoopState, type Sliced } from "./experiment";
import { rms } from "./spectrum";

export interface Settling {
  readonly state: LoopState;
  /** The signal's largest magnitude and its range, in the last block. */
  readonly level: number;
  readonly range: number;
  /** Whether the signal started quiet, and then moved far. An unstable loop may have found another equilibrium. */
  readonly hasDeparted: boolean;
  readonly error?: string;
}

const BLOCK_SECONDS = 2;
const MAX_BLOCKS = 15;

/** Simulates the loop without injection, until its signal is constant or its range has stopped shrinking. */
export function* settle({ start, tickRate }: Loop): Sliced<Settling> {
  const block = Math.max(32, Math.round(BLOCK_SECONDS * tickRate));
  const experiment = new Experiment(start, EVERY_TICK);
  const ranges: number[] = [];
  for (;;) {
    const { state } = experiment;
    yield* experiment.extendTo((ranges.length + 1) * block);
    const values = experiment.returned.slice(-block);
    const [level, range] = [Math.max(0, ...values.map(Math.abs)), Math.max(...values) - Math.min(...values)];
    ranges.push(range);
    const isConstant = range <= 1e-3 * Math.max(level, ...ranges);
    const hasLevelled = ranges.length >= 5 && Math.max(...ranges.slice(-2)) > Math.max(...ranges.slice(-4, -2)) / 2;
    const { error } = experiment;
    if (isConstant || hasLevelled || ranges.length === MAX_BLOCKS || error !== undefined) {
      const hasDeparted = Math.max(...ranges) > 10 * ranges[0];
      return { state: ranges.length === 1 ? state : experiment.state, level, range, hasDeparted, error };
    }
  }
}

/**
 * The growth per sample of two responses that exceed `limit` while they still agree. Their agreement shows that the
 * growth is the linear loop's own. Undefined if they do not grow that far.
 */
export function growthOf([a, b]: ResponsePair, limit: number): number | undefined {
  const envelope: number[] = [];
  let [energy, differing, end] = [0, 0, 0];
  for (let i = 0; i < Math.min(a.length, b.length); i++) {
    energy += a[i] * a[i];
    differing += (a[i] - b[i]) * (a[i] - b[i]);
    envelope.push(Math.max(envelope[i - 1] ?? 0, Math.abs(a[i])));
    if (differing < 0.05 * energy && envelope[i] > envelope[i - 1]) end = i;
  }
  if (!(envelope[end] > limit)) return undefined;
  // The rate is taken from peak to peak, over the last thirtyfold growth.
  const level = envelope.findLast((value) => value > 0 && value < envelope[end] / 30) ?? envelope.find(Boolean);
  const from = envelope.indexOf(level as number);
  return envelope[end] > 3 * envelope[from] ? log(envelope[end] / envelope[from]) / (end - from) : undefined;
}

/** A stable loop answers a pulse with less than the mean of |T|, which is near 1. */
const MAX_PULSE_RESPONSE = 5;
const PULSE_SECONDS = 8;

/** The rate at which a small pulse grows from a state, in 1/s. Undefined if no pulse does. */
export function* growthAfterPulse(start: LoopState, tickRate: number, amplitude: number): Sliced<number | undefined> {
  const length = Math.round(PULSE_SECONDS * tickRate);
  const baseline = new Experiment(start, EVERY_TICK);
  yield* baseline.extendTo(length);
  for (const size of [0.1, 1e-3, 10, 1e3]) {
    const pulses = [1, -0.5].map((share) => new Experiment(start, EVERY_TICK, [1], share * size * amplitude));
    for (const pulse of pulses) yield* pulse.extendTo(length);
    const growth = growthOf([pulses[0].responseOver(baseline), pulses[1].responseOver(baseline)], MAX_PULSE_RESPONSE);
    if (growth !== undefined) return growth * tickRate;
  }
  return undefined;
}

/** `growth` is per sample. It is 0 for a response that neither grows nor decays, and undefined for an erratic one. */
export type Decay = { readonly status: "decayed" | "decaying" } | { readonly status: "lasting"; growth?: number };

/** A stable loop would need a phase margin below 0.6° to amplify a sweep this much. */
export const MAX_SWEEP_RESPONSE = 100;
/** As fractions of the response during the injection: a tail that has ended, and one that is too small to matter. */
const ENDED = 3e-4;
const NEGLIGIBLE = 0.02;

/** Judges the tails of two responses to the same injection, which ended after `injected` samples. */
export function decayOf(pair: ResponsePair, injected: number, isLastChance: boolean): Decay {
  const growth = growthOf(pair, MAX_SWEEP_RESPONSE);
  if (growth !== undefined) return { status: "lasting", growth };
  const [response] = pair;
  const end = Math.min(response.length, pair[1].length);
  const half = Math.floor((end - injected) / 2);
  const [early, late] = [agreementOf(pair, injected, end - half), agreementOf(pair, end - half, end)];
  const size = rms(response.slice(0, injected));
  const tail = response.slice(end - half, end);
  // Two tails that differ are noise, or else the loop has left the range in which it is linear.
  if (late.common <= 3 * late.differing) return rms(tail) < 0.7 * size ? { status: "decayed" } : { status: "lasting" };
  const ratio = late.common / early.common;
  if (late.common < ENDED * size && ratio < 1.2) return { status: "decayed" };
  // A slow stable loop's response can rise for a long time, but does not oscillate while it rises.
  const oscillates = tail.filter((value, i) => value * tail[i - 1] < 0).length >= 8;
  const hasStalled = oscillates ? half >= 512 && ratio > 0.97 : half >= 2048 && Math.abs(ratio - 1) < 0.03;
  if (!hasStalled && !isLastChance) return { status: "decaying" };
  if (ratio < 0.3 || (late.common < NEGLIGIBLE * size && ratio < 1.2)) return { status: "decayed" };
  return { status: "lasting", growth: ratio > 1.05 ? log(ratio) / half : 0 };
}
