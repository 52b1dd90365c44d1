import type { Metric } from "../scene/expect-schema";
import { nameOf, showFigure } from "./step-response";
import type { Outcome } from "./trial";
import type { Tuning } from "./tuner";

export function verdictOf({ trouble, expectations, penalty }: Outcome): string {
  if (trouble !== undefined) return "the run broke down";
  const missed = expectations.filter(({ status }) => status === "failed").length;
  return penalty ? `${missed} expectation${missed === 1 ? "" : "s"} missed` : "all expectations met";
}

/** The params and the figures, before and after. With variations, the figures are those of the one that did worst. */
export function tableOf({ start, best }: Tuning<Outcome>): string[][] {
  const both = (cell: (outcome: Outcome) => string): string[] => [cell(start.outcome), cell(best.outcome)];
  const listed = best.outcome.expectations.length ? best.outcome.expectations : start.outcome.expectations;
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
    ...(best.outcome.cost === undefined ? [] : [["cost", ...both(({ cost }) => showFigure("effort", cost))]]),
    ...(best.outcome.label && best.outcome.penalty ? [["worst with", ...both(({ label }) => label)]] : []),
  ];
}
