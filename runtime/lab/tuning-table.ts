import { formatMetric, metricLabel } from "../measure/metric-text";
import type { Metric } from "../scene/schema/expect";
import type { Evaluation } from "./evaluation";
import type { TuningProgress } from "./tuner";

export function describeEvaluation({ error, expectations, penalty }: Evaluation): string {
  if (error !== undefined) return "the simulation stopped with an error";
  const missed = expectations.filter(({ status }) => status === "failed").length;
  return penalty ? `${missed} expectation${missed === 1 ? "" : "s"} missed` : "all expectations met";
}

export const percentOf = (fraction: number): number => Number((100 * fraction).toPrecision(12));

/** The best values' verdict, with their margin. */
export const describeOutcome = ({ best, margin }: TuningProgress<Evaluation>): string =>
  describeEvaluation(best.evaluation) + (margin > 0 ? `, even if the params change by ±${percentOf(margin)}%` : "");

/** The params and metrics before and after tuning. With variations, the metrics are those of the worst variation. */
export function tuningTable({ start, best }: TuningProgress<Evaluation>): string[][] {
  const beforeAndAfter = (cell: (evaluation: Evaluation) => string): string[] => [
    cell(start.evaluation),
    cell(best.evaluation),
  ];
  const listed = best.evaluation.expectations.length ? best.evaluation.expectations : start.evaluation.expectations;
  const expectations = listed.flatMap(({ signal, metrics = {} }, i) => [
    [
      `expect[${i}] ${signal}`,
      ...beforeAndAfter(
        (evaluation) => evaluation.expectations[i]?.status.replace("pending", "not reached") ?? "not reached",
      ),
    ],
    ...(Object.keys(metrics) as Metric[]).map((metric) => [
      `  ${metricLabel(metric)}`,
      ...beforeAndAfter((evaluation) => formatMetric(metric, evaluation.expectations[i]?.metrics?.[metric])),
    ]),
  ]);
  return [
    ["", "before", "after"],
    ...Object.keys(best.values).map((signal) => [signal, String(start.values[signal]), String(best.values[signal])]),
    ["", "", ""],
    ...expectations,
    ...(best.evaluation.cost === undefined
      ? []
      : [["cost", ...beforeAndAfter(({ cost }) => formatMetric("effort", cost))]]),
    ...(best.evaluation.label && best.evaluation.penalty
      ? [["worst variation", ...beforeAndAfter(({ label }) => label)]]
      : []),
  ];
}
