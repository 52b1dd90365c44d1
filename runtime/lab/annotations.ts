/** The annotations of a plot: the scene's expectations, and the measured responses to steps and disturbances. */
import { formatMetric, metricLabel } from "../measure/metric-text";
import { addSample, metricValuesOf, type StepResponse, settlingBand, type TickRange } from "../measure/step-response";
import { type Disturbance, disturbanceIn, onsetOf } from "../measure/transients";
import { METRICS, type Metric } from "../scene/schema/expect";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";
import { formatNumber } from "../text/numbers";

/** An expectation or a measured response, drawn over a signal's plot. Times are in seconds. */
export interface PlotAnnotation {
  readonly from: number;
  readonly to: number;
  readonly setPoint?: number;
  /** The expectation's bounds, or the settling band. */
  readonly low?: number;
  readonly high?: number;
  readonly failed: boolean;
  /** For a step response: its metrics as text, the time at which it settled, and its peak. */
  readonly caption?: string;
  readonly settledAt?: number;
  readonly peak?: readonly [time: number, value: number];
}

/** `required` lists the metrics to show even if they are undefined. */
function describeResponse(
  range: TickRange,
  response: StepResponse,
  required: readonly string[],
): Omit<PlotAnnotation, "failed"> {
  const { first, last, tickRate, target } = range;
  const metricValues = metricValuesOf(range, response);
  const times = { from: first / tickRate, to: last / tickRate };
  const hasTarget = required.some((metric) => metric !== "effort");
  const band = settlingBand(range, response);
  // After a disturbance the step is nearly zero, and metrics relative to it would mislead.
  const isStep = Math.abs(target - response.start) > 2 * band;
  const isRelevant = (metric: Metric): boolean =>
    hasTarget && metric !== "effort" && (isStep || (metric !== "overshoot" && metric !== "riseTime"));
  const shown = METRICS.filter(
    (metric) => required.includes(metric) || (isRelevant(metric) && metricValues[metric].value !== undefined),
  );
  const caption = shown
    .map((metric) => `${metricLabel(metric)} ${formatMetric(metric, metricValues[metric].value)}`)
    .join(", ");
  if (!hasTarget) return { ...times, caption };
  const { settlingTime, overshoot } = metricValues;
  return {
    ...times,
    setPoint: target,
    low: target - band,
    high: target + band,
    caption,
    settledAt: settlingTime.value === undefined ? undefined : settlingTime.tick / tickRate,
    peak: overshoot.value
      ? [overshoot.tick / tickRate, response.start + response.peak * (target - response.start)]
      : undefined,
  };
}

function describeDisturbance(
  range: TickRange,
  level: number,
  disturbance: Disturbance,
): Omit<PlotAnnotation, "failed"> {
  const { first, last, tickRate } = range;
  const { peak, peakIndex, band, recoveredIndex } = disturbance;
  const seconds = (ticks: number): string => formatMetric("settlingTime", ticks / tickRate);
  const recovery =
    recoveredIndex === undefined ? `not recovered by ${seconds(last)}` : `recovery time ${seconds(recoveredIndex)}`;
  return {
    from: first / tickRate,
    to: last / tickRate,
    setPoint: level,
    low: level - band,
    high: level + band,
    caption: `peak deviation ${formatNumber(peak)} after ${seconds(peakIndex)}, ${recovery}`,
    settledAt: recoveredIndex === undefined ? undefined : (first + recoveredIndex) / tickRate,
    peak: [(first + peakIndex) / tickRate, level + peak],
  };
}

/**
 * Measures a range of samples, from the moment at which the signal begins to move. A signal that returns to its initial
 * value is measured as a disturbance. Any other is measured as a step towards its final value.
 */
export function annotateTransient(
  samples: readonly number[],
  firstTick: number,
  tickRate: number,
): Omit<PlotAnnotation, "failed"> | undefined {
  if (samples.length < 2 || !samples.every(Number.isFinite)) return undefined;
  const onset = onsetOf(samples);
  const [values, first] = [samples.slice(onset), firstTick + onset];
  const range = { first, last: first + values.length - 1, tickRate, target: values[values.length - 1] };
  const disturbance = disturbanceIn(values);
  if (disturbance) return describeDisturbance(range, values[0], disturbance);
  const response = values.reduce<StepResponse | undefined>(
    (before, value, i) => addSample(range, before, first + i, value),
    undefined,
  );
  return describeResponse(range, response as StepResponse, ["settlingTime"]);
}

export function annotationsOf(sim: Simulation, signal: string): PlotAnnotation[] {
  const { scene, expectations } = internalsOf(sim);
  const results = expectations.results(sim.ticks);
  return scene.expect.flatMap((entry, i): PlotAnnotation[] => {
    if (entry.signal !== signal || expectations.windows[i].isLoop) return [];
    const { near, within = 0, min, max, target } = entry;
    const range = expectations.windows[i];
    const response = expectations.responseIn(i);
    const failed = results[i].status === "failed";
    const [low, high] = near === undefined ? [min, max] : [near - within, near + within];
    const bounds = {
      from: range.first / range.tickRate,
      to: range.last / range.tickRate,
      setPoint: near ?? target,
      low,
      high,
      failed,
    };
    if (!response) return [bounds];
    const measured = { ...describeResponse(range, response, Object.keys(results[i].metrics ?? {})), failed };
    return (low ?? high) === undefined ? [measured] : [bounds, measured];
  });
}
