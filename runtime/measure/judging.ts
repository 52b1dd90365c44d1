/** Whether what was measured meets an expectation, and by how much it does not. */

import { type CostEntry, type ExpectEntry, METRICS, type Metric } from "../scene/schema/expect";
import { InputError } from "../text/errors";
import { bandOf, type Figure, figuresOf, hasStep, nameOf, type Response, type Span, showFigure } from "./step-response";

const given = (...values: unknown[]): number => values.filter((value) => value !== undefined).length;

export const metricsOf = (entry: ExpectEntry): Metric[] => METRICS.filter((metric) => entry[metric] !== undefined);

function checkSpan({ from = 0, to = Infinity, target }: ExpectEntry | CostEntry, measures: readonly string[]): void {
  if (from > to) throw new InputError('"from" is after "to".');
  const needy = measures.find((measure) => measure !== "effort");
  if (needy && target === undefined) throw new InputError(`"${needy}" needs a "target".`);
}

export const checkCostForm = (entry: CostEntry): void => checkSpan(entry, [entry.measure]);

export function checkForm(entry: ExpectEntry): void {
  const { at, tick, from, to, near, within, min, max, target } = entry;
  const metrics = metricsOf(entry);
  if (given(at, tick, from ?? to) > 1) throw new InputError('Give only one of "at", "tick" and "from" with "to".');
  if (given(near, min, max) + metrics.length === 0)
    throw new InputError(
      `An expectation needs "near", "min" or "max", or one of ${METRICS.map((metric) => `"${metric}"`).join(", ")}.`,
    );
  if (metrics.length && given(at, tick))
    throw new InputError(`"${metrics[0]}" is about a span of time: use "from" and "to".`);
  if (given(near, target) > 1) throw new InputError('Give either "near" or "target".');
  if (given(target) > metrics.length)
    throw new InputError('"target" goes with a figure of the step response, such as "settlingTime".');
  if (given(within) > given(near, target)) throw new InputError('"within" goes with "near" or "target".');
  checkSpan(entry, metrics);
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

/** The size against which an excess over the bounds is slight or gross. */
export function scaleOf({ near, within, min, max }: ExpectEntry): number {
  const width = near === undefined ? (max ?? Number.NaN) - (min ?? Number.NaN) : within;
  return width || 0.1 * Math.abs(near ?? min ?? max ?? 0) || 1;
}

export interface Shortfall {
  readonly tick: number;
  /** What was wanted, and what there was instead. */
  readonly text: string;
  /** Above 0, and larger the worse it is. It has no unit. */
  readonly miss: number;
}

/** A time that never came counts as the whole span, and more the farther the signal stayed from its target. */
export function valueOrWorst(span: Span, response: Response, { value }: Figure): number {
  if (value !== undefined) return value;
  const distance = response.errorSum / response.samples / (bandOf(span, response) || 1);
  return ((span.last - span.first + 1) / span.tickRate) * (1 + distance / 10);
}

function whyNone(metric: Metric, span: Span, response: Response): string {
  if (!hasStep(span, response) && (metric !== "settlingTime" || span.within === undefined))
    return `there is no step: it starts at its target${metric === "settlingTime" ? ', so give "within"' : ""}`;
  if (metric === "riseTime") return "it never rose to 90% of the step";
  return `it was still more than ${Number(bandOf(span, response).toPrecision(4))} from ${span.target}`;
}

/** The figures of a whole span that are over their limits. */
export function shortfallsOf(entry: ExpectEntry, span: Span, response: Response): Shortfall[] {
  const figures = figuresOf(span, response);
  return metricsOf(entry).flatMap((metric) => {
    const [figure, limit] = [figures[metric], entry[metric] as number];
    if (figure.value !== undefined && figure.value <= limit) return [];
    const found =
      figure.value === undefined ? whyNone(metric, span, response) : `it was ${showFigure(metric, figure.value)}`;
    const miss = Math.max(1e-9, (valueOrWorst(span, response, figure) - limit) / (limit || 1));
    return {
      tick: figure.tick,
      text: `wanted ${nameOf(metric)} at most ${showFigure(metric, limit)}, but ${found}`,
      miss,
    };
  });
}
