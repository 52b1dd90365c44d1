/** What a plot shows of a simulation: signals, their units, and the scene's set-points and figures. */

import { splitSignal } from "../chip/signals";
import { bandOf, figuresOf, nameOf, type Response, type Span, sample, showFigure } from "../measure/step-response";
import { type Disturbance, disturbanceIn, onsetOf } from "../measure/transients";
import { METRICS, type Metric } from "../scene/schema/expect";
import { internalsOf } from "../simulation/internals";
import type { Simulation } from "../simulation/simulation";

const MAX_MAIN = 6;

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
const NAMED_UNIT = /kg·unit\/s²|kg·unit\/s|units\/s|deg\/s|\bunits\b|degrees/i;

/** Empty for a signal that has none, or whose script does not say. */
export function unitOf(sim: Simulation, signal: string): string {
  const { live } = internalsOf(sim);
  const [owner, rest] = splitSignal(signal);
  const [key] = splitSignal(rest);
  const chip = live.chips.get(owner);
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
    : (NAMED_UNIT.exec(spec?.description ?? "")?.[0].replace("degrees", "deg") ?? "");
}

/** Those that the scene checks, step responses first. Without any, the chips' outputs and a height. */
export function mainSignals(sim: Simulation): string[] {
  const { live, expectations } = internalsOf(sim);
  const checked = expectations.windows
    .toSorted((p, q) => Number(q.measured) - Number(p.measured))
    .map(({ entry }) => entry.signal);
  const chips = [...live.chips.values()];
  const moving = [...chips.map(({ carrier }) => carrier), ...live.world.bodies()].find(
    (body) => body && !body.isStatic,
  );
  const outputs = chips.flatMap(({ name, ports }) =>
    ports.list.flatMap((port) => (port.direction === "output" && port.type === "number" ? `${name}.${port.name}` : [])),
  );
  const signals = checked.length ? checked : [...(moving ? [`${moving.name}.pos.z`] : []), ...outputs];
  return [...new Set(signals)].filter((signal) => !live.signals.isOfUnloadedChip(signal)).slice(0, MAX_MAIN);
}

/** What the scene wants of a signal over a span of seconds. */
export interface PlotAnnotation {
  readonly from: number;
  readonly to: number;
  readonly setPoint?: number;
  /** The bounds, or the band in which it counts as settled. */
  readonly low?: number;
  readonly high?: number;
  readonly failed: boolean;
  /** For a step response: its figures in words, when it settled, and its peak. */
  readonly caption?: string;
  readonly settledAt?: number;
  readonly peak?: readonly [time: number, value: number];
}

/** `always` are the figures to name even if there is none. */
function describeResponse(span: Span, response: Response, always: readonly string[]): Omit<PlotAnnotation, "failed"> {
  const { first, last, tickRate, target } = span;
  const figures = figuresOf(span, response);
  const times = { from: first / tickRate, to: last / tickRate };
  const hasTarget = always.some((metric) => metric !== "effort");
  const band = bandOf(span, response);
  // After a knock there is hardly a step, and shares of it would mislead.
  const isStep = Math.abs(target - response.start) > 2 * band;
  const isTelling = (metric: Metric): boolean =>
    hasTarget && metric !== "effort" && (isStep || (metric !== "overshoot" && metric !== "riseTime"));
  const shown = METRICS.filter(
    (metric) => always.includes(metric) || (isTelling(metric) && figures[metric].value !== undefined),
  );
  const words = shown.map((metric) => `${nameOf(metric)} ${showFigure(metric, figures[metric].value)}`).join(", ");
  if (!hasTarget) return { ...times, caption: words };
  const { settlingTime, overshoot } = figures;
  return {
    ...times,
    setPoint: target,
    low: target - band,
    high: target + band,
    caption: words,
    settledAt: settlingTime.value === undefined ? undefined : settlingTime.tick / tickRate,
    peak: overshoot.value
      ? [overshoot.tick / tickRate, response.start + response.peak * (target - response.start)]
      : undefined,
  };
}

function describeDisturbance(span: Span, level: number, disturbance: Disturbance): Omit<PlotAnnotation, "failed"> {
  const { first, last, tickRate } = span;
  const { peak, peakIndex, band, recoveredIndex } = disturbance;
  const seconds = (ticks: number): string => showFigure("settlingTime", ticks / tickRate);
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
 * Measures any stretch of samples, from the moment at which the signal begins to move. A signal that comes back is
 * measured as a disturbance; any other, as a step towards the value at which it ends.
 */
export function annotateTransient(
  samples: readonly number[],
  firstTick: number,
  tickRate: number,
): Omit<PlotAnnotation, "failed"> | undefined {
  if (samples.length < 2 || !samples.every(Number.isFinite)) return undefined;
  const onset = onsetOf(samples);
  const [values, first] = [samples.slice(onset), firstTick + onset];
  const span = { first, last: first + values.length - 1, tickRate, target: values[values.length - 1] };
  const disturbance = disturbanceIn(values);
  if (disturbance) return describeDisturbance(span, values[0], disturbance);
  const response = values.reduce<Response | undefined>(
    (before, value, i) => sample(span, before, first + i, value),
    undefined,
  );
  return describeResponse(span, response as Response, ["settlingTime"]);
}

export function annotationsOf(sim: Simulation, signal: string): PlotAnnotation[] {
  const { scene, expectations } = internalsOf(sim);
  const results = expectations.results(sim.ticks);
  return scene.expect.flatMap((entry, i): PlotAnnotation[] => {
    if (entry.signal !== signal) return [];
    const { near, within = 0, min, max, target } = entry;
    const span = expectations.windows[i];
    const response = expectations.responseIn(i);
    const failed = results[i].status === "failed";
    const [low, high] = near === undefined ? [min, max] : [near - within, near + within];
    const bounds = {
      from: span.first / span.tickRate,
      to: span.last / span.tickRate,
      setPoint: near ?? target,
      low,
      high,
      failed,
    };
    if (!response) return [bounds];
    const measured = { ...describeResponse(span, response, Object.keys(results[i].metrics ?? {})), failed };
    return (low ?? high) === undefined ? [measured] : [bounds, measured];
  });
}
