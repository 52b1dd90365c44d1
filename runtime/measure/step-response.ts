/** The figures by which a step response is judged. They are gathered sample by sample, in plain values that a snapshot can keep. */
import type { Measure } from "../scene/schema/expect";

/** Ticks are counted from the start of the run. */
export interface Span {
  readonly first: number;
  readonly last: number;
  readonly tickRate: number;
  readonly target: number;
  /** How near counts as settled. Without it, 2% of the step. */
  readonly within?: number;
}

export interface Response {
  readonly start: number;
  /** The farthest that it has gone in the step's direction, as a share of the step, and when. */
  readonly peak: number;
  readonly peakTick: number;
  /** When it first passed 10% and 90% of the step. */
  readonly riseTicks: readonly number[];
  /** The tick after the last at which it was not settled. */
  readonly settledTick: number;
  readonly samples: number;
  readonly errorSum: number;
  readonly tailSamples: number;
  readonly tailErrorSum: number;
  readonly squareSum: number;
}

/** `value` is undefined where there is none, as for a signal that never settles. `tick` is when it showed. */
export interface Figure {
  readonly value: number | undefined;
  readonly tick: number;
}

const BAND = 0.02;
const RISE = [0.1, 0.9];
const TAIL = 0.1;

export const bandOf = ({ target, within }: Span, { start }: Response): number =>
  within ?? BAND * Math.abs(target - start);

/** A signal that starts as near as counts as settled has nothing to rise by, or to overshoot. */
export const hasStep = ({ target, within = 0 }: Span, { start }: Response): boolean =>
  Math.abs(target - start) > within;

export function sample(span: Span, before: Response | undefined, tick: number, value: number): Response {
  const sums = { samples: 0, errorSum: 0, tailSamples: 0, tailErrorSum: 0, squareSum: 0 };
  const was = before ?? { start: value, peak: 0, peakTick: tick, riseTicks: [], settledTick: tick, ...sums };
  const error = Math.abs(value - span.target);
  const progress = hasStep(span, was) ? (value - was.start) / (span.target - was.start) : 0;
  const inTail = tick >= span.last - TAIL * (span.last - span.first);
  return {
    start: was.start,
    peak: Math.max(was.peak, progress),
    peakTick: progress > was.peak ? tick : was.peakTick,
    riseTicks: RISE.filter((share, i) => i < was.riseTicks.length || progress >= share).map(
      (_, i) => was.riseTicks[i] ?? tick,
    ),
    settledTick: error > bandOf(span, was) ? tick + 1 : was.settledTick,
    samples: was.samples + 1,
    errorSum: was.errorSum + error,
    tailSamples: was.tailSamples + Number(inTail),
    tailErrorSum: was.tailErrorSum + (inTail ? error : 0),
    squareSum: was.squareSum + value * value,
  };
}

/** Times are in seconds, and the overshoot in percent. */
export function figuresOf(span: Span, response: Response): Record<Measure, Figure> {
  const { first, tickRate } = span;
  const { peak, peakTick, riseTicks, settledTick, samples } = response;
  const tick = first + samples - 1;
  const [low, high] = riseTicks;
  const settled = settledTick <= tick;
  return {
    settlingTime: { value: settled ? (settledTick - first) / tickRate : undefined, tick: settled ? settledTick : tick },
    overshoot: { value: hasStep(span, response) ? 100 * Math.max(0, peak - 1) : undefined, tick: peakTick },
    riseTime: { value: high === undefined ? undefined : (high - low) / tickRate, tick: high ?? tick },
    steadyError: { value: response.tailSamples ? response.tailErrorSum / response.tailSamples : undefined, tick },
    effort: { value: Math.sqrt(response.squareSum / samples), tick },
    meanError: { value: response.errorSum / samples, tick },
  };
}

const WORDS: Record<Measure, [name: string, unit: string]> = {
  settlingTime: ["settling time", " s"],
  overshoot: ["overshoot", "%"],
  riseTime: ["rise time", " s"],
  steadyError: ["steady-state error", ""],
  effort: ["effort", ""],
  meanError: ["mean error", ""],
};

export const nameOf = (measure: Measure): string => WORDS[measure][0];

/** A figure with its unit, such as `12.5%`. */
export const showFigure = (measure: Measure, value: number | null | undefined): string =>
  typeof value === "number" ? `${Number(value.toPrecision(4))}${WORDS[measure][1]}` : "none";
