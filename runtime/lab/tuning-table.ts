import { nameOf, showFigure } from "../measure/step-response";
import type { Metric } from "../scene/schema/expect";
import type { Evaluation } from "./evaluation";
import type { TuningProgress } from "./tuner";

export function describeEvaluation({ error: trouble, expectations, penalty }: Evaluation): string {
  if (trouble !== undefined) return "the run broke down";
  const missed = expectations.filter(({ status }) => status === "failed").length;
  return penalty ? `${missed} expectation${missed === 1 ? "" : "s"} missed` : "all expectations met";
}

/** The params and the figures, before and after. With variations, the figures are those of the one that did worst. */
export function tuningTable({ start, best }: TuningProgress<Evaluation>): string[][] {
  const both = (cell: (outcome: Evaluation) => string): string[] => [cell(start.evaluation), cell(best.evaluation)];
  const listed = best.evaluation.expectations.length ? best.evaluation.expectations : start.evaluation.expectations;
  const expectations = listed.flatMap(({ signal, metrics = {} }, i) => [
    [
      `expect[${i}] ${signal}`,
      ...both((outcome) => outcome.expectations[i]?.status.replace("pending", "not reached") ?? "not reached"),
    ],
    ...(Object.keys(metrics) as Metric[]).map((metric) => [
      `  ${nameOf(metric)}`,
      ...both((outcome) => showFigure(metric, outcome.expectations[i]?.metrics?.[metric])),
    ]),
  ]);
  return [
    ["", "before", "after"],
    ...Object.keys(best.values).map((signal) => [signal, String(start.values[signal]), String(best.values[signal])]),
    ["", "", ""],
    ...expectations,
    ...(best.evaluation.cost === undefined ? [] : [["cost", ...both(({ cost }) => showFigure("effort", cost))]]),
    ...(best.evaluation.label && best.evaluation.penalty ? [["worst with", ...both(({ label }) => label)]] : []),
  ];
}
