/** Finding the event in a stretch of samples that a user has chosen: a step, or a disturbance. */

/** Below this share of its fastest change, a signal counts as not yet moving. */
const STILL = 0.02;
/** Beyond this share of its largest change, a signal has left its start, whatever its noise. */
const DEPARTED = 0.2;
/** A disturbance has died away once it stays within this share of its peak. */
const RECOVERED = 0.02;

/** The index of the sample that is farthest from the first. */
const peakIndex = (values: readonly number[]): number =>
  values.reduce((best, value, i) => (Math.abs(value - values[0]) > Math.abs(values[best] - values[0]) ? i : best), 0);

/** The index of the last sample before the signal's main movement. */
export function onsetOf(values: readonly number[]): number {
  const away = (i: number): number => Math.abs(values[i] - values[0]);
  const reach = away(peakIndex(values));
  const fastest = values.reduce((most, value, i) => Math.max(most, Math.abs(value - (values[i - 1] ?? value))), 0);
  let i = values.findIndex((_, each) => away(each) >= reach / 2);
  const direction = Math.sign(values[i] - values[0]);
  while (i > 0 && (away(i) > DEPARTED * reach || direction * (values[i] - values[i - 1]) > STILL * fastest)) i--;
  return i;
}

export interface Disturbance {
  /** The largest deviation from the first sample, with its sign, and that sample's index. */
  readonly peak: number;
  readonly peakIndex: number;
  /** How near to the first sample counts as recovered. */
  readonly band: number;
  /** The index from which all samples are within the band. Undefined if the last one is not. */
  readonly recoveredIndex: number | undefined;
}

/** Undefined for a step. A stable step overshoots by less than its size, so a signal that comes back further was disturbed. */
export function disturbanceIn(values: readonly number[]): Disturbance | undefined {
  const index = peakIndex(values);
  const peak = values[index] - values[0];
  if (Math.abs(peak) <= 2 * Math.abs(values[values.length - 1] - values[0])) return undefined;
  const band = RECOVERED * Math.abs(peak);
  const recovered = values.findLastIndex((value) => Math.abs(value - values[0]) > band) + 1;
  return { peak, peakIndex: index, band, recoveredIndex: recovered < values.length ? recovered : undefined };
}
