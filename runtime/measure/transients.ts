/** Finds the transient in a selected range of samples: a step or a disturbance. */

/** Below this fraction of its fastest rate of change, a signal counts as at rest. */
const REST_RATE_FRACTION = 0.02;
/** Beyond this fraction of its peak deviation, a signal has left its initial value, however noisy it is. */
const DEPARTURE_FRACTION = 0.2;
/** A signal has recovered from a disturbance once it stays within this fraction of its peak deviation. */
const RECOVERY_FRACTION = 0.02;

/** The index of the sample that is farthest from the first. */
const peakIndex = (values: readonly number[]): number =>
  values.reduce((best, value, i) => (Math.abs(value - values[0]) > Math.abs(values[best] - values[0]) ? i : best), 0);

/** The index of the last sample before the signal's main movement. */
export function onsetOf(values: readonly number[]): number {
  const deviation = (i: number): number => Math.abs(values[i] - values[0]);
  const peak = deviation(peakIndex(values));
  const fastest = values.reduce((max, value, i) => Math.max(max, Math.abs(value - (values[i - 1] ?? value))), 0);
  let i = values.findIndex((_, each) => deviation(each) >= peak / 2);
  const direction = Math.sign(values[i] - values[0]);
  while (
    i > 0 &&
    (deviation(i) > DEPARTURE_FRACTION * peak || direction * (values[i] - values[i - 1]) > REST_RATE_FRACTION * fastest)
  )
    i--;
  return i;
}

export interface Disturbance {
  /** The largest deviation from the first sample, with its sign, and that sample's index. */
  readonly peak: number;
  readonly peakIndex: number;
  /** The distance from the first sample within which the signal counts as recovered. */
  readonly band: number;
  /** The index from which all samples are within the band. Undefined if the last one is not. */
  readonly recoveredIndex: number | undefined;
}

/**
 * Returns undefined for a step. A stable step response overshoots by less than the step, so a peak of more than twice
 * the final change is a disturbance.
 */
export function disturbanceIn(values: readonly number[]): Disturbance | undefined {
  const index = peakIndex(values);
  const peak = values[index] - values[0];
  if (Math.abs(peak) <= 2 * Math.abs(values[values.length - 1] - values[0])) return undefined;
  const band = RECOVERY_FRACTION * Math.abs(peak);
  const recovered = values.findLastIndex((value) => Math.abs(value - values[0]) > band) + 1;
  return { peak, peakIndex: index, band, recoveredIndex: recovered < values.length ? recovered : undefined };
}
