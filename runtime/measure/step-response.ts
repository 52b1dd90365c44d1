/** Step response metrics, accumulated one sample at a time in plain data that a snapshot can store. */
import type { Measure } from "../scene/schema/expect";

/** The ticks `first` to `last`, inclusive, counted from the start of the simulation. */
export interface TickRange {
  readonly first: number;
  readonly last: number;
  readonly tickRate: number;
  readonly target: number;
  /** The half-width of the settling band. The default is 2% of the step. */
  readonly within?: number;
}

export interface StepResponse {
  readonly start: number;
  /** The signal's greatest progress in the step's direction, as a fraction of the step. */
  readonly peak: number;
  readonly peakTick: number;
  /** The ticks at which the signal first passed 10% and 90% of the step. */
  readonly riseTicks: readonly number[];
  /** The tick after the last sample outside the settling band. */
  readonly settledTick: number;
  readonly samples: number;
  readonly errorSum: number;
  readonly tailSamples: number;
  readonly tailErrorSum: number;
  readonly squareSum: number;
}

/**
 * `value` is undefined if the metric does not exist, such as the settling time of a signal that never settles. `tick`
 * is when the value was observed.
 */
export interface MetricValue {
  readonly value: number | undefined;
  readonly tick: number;
}

const SETTLING_FRACTION = 0.02;
const RISE_FRACTIONS = [0.1, 0.9];
const TAIL_FRACTION = 0.1;

export const settlingBand = ({ target, within }: TickRange, { start }: StepResponse): number =>
  within ?? SETTLING_FRACTION * Math.abs(target - start);

/** A signal that starts inside the settling band has no step, and so no rise time or overshoot. */
export const hasStep = ({ target, within = 0 }: TickRange, { start }: StepResponse): boolean =>
  Math.abs(target - start) > within;

export function addSample(
  range: TickRange,
  before: StepResponse | undefined,
  tick: number,
  value: number,
): StepResponse {
  const sums = { samples: 0, errorSum: 0, tailSamples: 0, tailErrorSum: 0, squareSum: 0 };
  const previous = before ?? { start: value, peak: 0, peakTick: tick, riseTicks: [], settledTick: tick, ...sums };
  const error = Math.abs(value - range.target);
  const progress = hasStep(range, previous) ? (value - previous.start) / (range.target - previous.start) : 0;
  const inTail = tick >= range.last - TAIL_FRACTION * (range.last - range.first);
  return {
    start: previous.start,
    peak: Math.max(previous.peak, progress),
    peakTick: progress > previous.peak ? tick : previous.peakTick,
    riseTicks: RISE_FRACTIONS.filter((fraction, i) => i < previous.riseTicks.length || progress >= fraction).map(
      (_, i) => previous.riseTicks[i] ?? tick,
    ),
    settledTick: error > settlingBand(range, previous) ? tick + 1 : previous.settledTick,
    samples: previous.samples + 1,
    errorSum: previous.errorSum + error,
    tailSamples: previous.tailSamples + Number(inTail),
    tailErrorSum: previous.tailErrorSum + (inTail ? error : 0),
    squareSum: previous.squareSum + value * value,
  };
}

/** Times are in seconds, and the overshoot in percent. */
export function metricValuesOf(range: TickRange, response: StepResponse): Record<Measure, MetricValue> {
  const { first, tickRate } = range;
  const { peak, peakTick, riseTicks, settledTick, samples } = response;
  const tick = first + samples - 1;
  const [low, high] = riseTicks;
  const settled = settledTick <= tick;
  return {
    settlingTime: { value: settled ? (settledTick - first) / tickRate : undefined, tick: settled ? settledTick : tick },
    overshoot: { value: hasStep(range, response) ? 100 * Math.max(0, peak - 1) : undefined, tick: peakTick },
    riseTime: { value: high === undefined ? undefined : (high - low) / tickRate, tick: high ?? tick },
    steadyError: { value: response.tailSamples ? response.tailErrorSum / response.tailSamples : undefined, tick },
    effort: { value: Math.sqrt(response.squareSum / samples), tick },
    meanError: { value: response.errorSum / samples, tick },
  };
}
