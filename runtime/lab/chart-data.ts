/** The data for plotting a simulation: its main signals, their units, and annotations from the scene's expectations. */
import { splitSignal } from "../chip/signals";
import {
  addSample,
  formatMetric,
  metricLabel,
  metricValuesOf,
  type StepResponse,
  settlingBand,
  type TickRange,
} from "../measure/step-response";
import { type Disturbance, disturbanceIn, onsetOf } from "../measure/transients";
import { METRICS, type Metric } from "../scene/schema/expect";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";

const MAX_MAIN_SIGNALS = 6;

const UNITS: Readonly<Record<string, string>> = {
  pos: "units",
  vel: "units/s",
  wind: "units/s",
  angles: "deg",
  angVelVector: "deg/s",
  mass: "kg",
  gravity: "units/s²",
  burning: "s",
  force: "kg·unit/s²",
  length: "units",
  angle: "deg",
  speed: "deg/s",
};

/** A part's port names its unit in its description. */
const UNIT_IN_DESCRIPTION = /kg·unit\/s²|kg·unit\/s|units\/s|deg\/s|\bunits\b|degrees/i;

/** Empty if the signal has no unit, or if its script declares none. */
export function unitOf(sim: Simulation, signal: string): string {
  const { live } = internalsOf(sim);
  const [owner, rest] = splitSignal(signal);
  const [key] = splitSignal(rest);
  const chip = live.runtime.chips.get(owner);
  if (chip) {
    if (key === "quota") return rest === "quota.fuel" ? "fuel" : "bytes";
    const { byName, params } = chip.ports;
    return (byName.get(key)?.options ?? params.get(key))?.unit ?? "";
  }
  if (Object.hasOwn(UNITS, key)) return UNITS[key];
  const type = live.world.devices.named(owner)?.type;
  const spec = type?.outputs?.[key] ?? type?.inputs?.[key];
  return spec?.type === "angle"
    ? "deg"
    : (UNIT_IN_DESCRIPTION.exec(spec?.description ?? "")?.[0].replace("degrees", "deg") ?? "");
}

/**
 * The signals that the scene checks, step responses first. If the scene checks none, the main signals are the height of
 * one moving body and the chips' number outputs.
 */
export function mainSignals(sim: Simulation): string[] {
  const { live, expectations } = internalsOf(sim);
  const checked = expectations.windows
    .filter(({ isLoop }) => !isLoop)
    .toSorted((p, q) => Number(q.measured) - Number(p.measured))
    .map(({ entry }) => entry.signal);
  const chips = [...live.runtime.chips.values()];
  const moving = [...chips.map(({ settings }) => live.world.body(settings.carrierId)), ...live.world.bodies()].find(
    (body) => body && !body.isStatic,
  );
  const outputs = chips.flatMap(({ name, ports }) =>
    ports.list.flatMap((port) => (port.direction === "output" && port.type === "number" ? `${name}.${port.name}` : [])),
  );
  const signals = checked.length ? checked : [...(moving ? [`${moving.name}.pos.z`] : []), ...outputs];
  return [...new Set(signals)]
    .filter((signal) => !live.runtime.signals.isOfUnloadedChip(signal))
    .slice(0, MAX_MAIN_SIGNALS);
}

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
    caption: `peak deviation ${Number(peak.toPrecision(4))} after ${seconds(peakIndex)}, ${recovery}`,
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
