/** Validates expectations, and computes whether and by how much a measurement violates one. */

import { type CostEntry, type ExpectEntry, MARGINS, METRICS, type Metric } from "../scene/schema/expect";
import { InputError } from "../text/errors";
import { formatNumber } from "../text/numbers";
import { requiredMargins, validateMarginExpectation } from "./margin-criteria";
import { formatMetric, metricLabel } from "./metric-text";
import {
  hasStep,
  type MetricValue,
  metricValuesOf,
  type StepResponse,
  settlingBand,
  type TickRange,
} from "./step-response";

const countDefined = (...values: unknown[]): number => values.filter((value) => value !== undefined).length;

export const metricsOf = (entry: ExpectEntry): Metric[] => METRICS.filter((metric) => entry[metric] !== undefined);

function validateRange(
  { from = 0, to = Infinity, target }: ExpectEntry | CostEntry,
  measures: readonly string[],
): void {
  if (from > to) throw new InputError('"from" is after "to".');
  const needsTarget = measures.find((measure) => measure !== "effort");
  if (needsTarget && target === undefined) throw new InputError(`"${needsTarget}" needs a "target".`);
}

export const validateCostTerm = (entry: CostEntry): void => validateRange(entry, [entry.measure]);

export function validateExpectation(entry: ExpectEntry): void {
  const { at, tick, from, to, near, within, min, max, target } = entry;
  const metrics = metricsOf(entry);
  if (countDefined(at, tick, from ?? to) > 1)
    throw new InputError('Give only one of "at", "tick" and "from" with "to".');
  if (requiredMargins(entry).length > 0) validateMarginExpectation(entry);
  else if (countDefined(near, min, max) + metrics.length === 0)
    throw new InputError(
      `An expectation needs "near", "min" or "max", or one of ${[...METRICS, ...MARGINS].map((metric) => `"${metric}"`).join(", ")}.`,
    );
  if (metrics.length && countDefined(at, tick))
    throw new InputError(`"${metrics[0]}" is measured over a time range: use "from" and "to".`);
  if (countDefined(near, target) > 1) throw new InputError('Give either "near" or "target".');
  if (countDefined(target) > metrics.length)
    throw new InputError('"target" needs a step response metric, such as "settlingTime".');
  if (countDefined(within) > countDefined(near, target)) throw new InputError('"within" needs "near" or "target".');
  validateRange(entry, metrics);
}

/** How far a value is outside the bounds. */
export const excessOver = ({ near, within = 0, min = -Infinity, max = Infinity }: ExpectEntry, value: number): number =>
  Math.max(0, min - value, value - max, near === undefined ? 0 : Math.abs(value - near) - within);

export function describeBounds({ near, within = 0, min, max }: ExpectEntry): string {
  const clauses = [
    near !== undefined && `${near} ± ${within}`,
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
  ];
  return clauses.filter(Boolean).join(" and ");
}

/** The scale by which an excess over the bounds is normalised. */
export function scaleOf({ near, within, min, max }: ExpectEntry): number {
  const width = near === undefined ? (max ?? Number.NaN) - (min ?? Number.NaN) : within;
  return width || 0.1 * Math.abs(near ?? min ?? max ?? 0) || 1;
}

export interface Violation {
  readonly tick: number;
  /** Describes the expected and the actual value. */
  readonly text: string;
  /** A dimensionless number above 0. Larger is worse. */
  readonly severity: number;
}

/**
 * A metric's value, or a penalty if it is undefined. The penalty is the duration of the range, increased by the
 * signal's mean error.
 */
export function valueOrWorst(range: TickRange, response: StepResponse, { value }: MetricValue): number {
  if (value !== undefined) return value;
  const distance = response.errorSum / response.samples / (settlingBand(range, response) || 1);
  return ((range.last - range.first + 1) / range.tickRate) * (1 + distance / 10);
}

function whyUndefined(metric: Metric, range: TickRange, response: StepResponse): string {
  if (!hasStep(range, response) && (metric !== "settlingTime" || range.within === undefined))
    return `there is no step: the signal starts at its target${metric === "settlingTime" ? ', so give "within"' : ""}`;
  if (metric === "riseTime") return "it never rose to 90% of the step";
  return `it was still more than ${formatNumber(settlingBand(range, response))} from ${range.target}`;
}

/** The metrics of a completed range that exceed their limits. */
export function metricViolations(entry: ExpectEntry, range: TickRange, response: StepResponse): Violation[] {
  const metricValues = metricValuesOf(range, response);
  return metricsOf(entry).flatMap((metric) => {
    const [measured, limit] = [metricValues[metric], entry[metric] as number];
    if (measured.value !== undefined && measured.value <= limit) return [];
    const found =
      measured.value === undefined
        ? whyUndefined(metric, range, response)
        : `it was ${formatMetric(metric, measured.value)}`;
    const severity = Math.max(1e-9, (valueOrWorst(range, response, measured) - limit) / (limit || 1));
    return {
      tick: measured.tick,
      text: `wanted ${metricLabel(metric)} at most ${formatMetric(metric, limit)}, but ${found}`,
      severity,
    };
  });
}
