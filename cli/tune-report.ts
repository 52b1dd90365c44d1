import { type Metric, nameOf, type Outcome, showFigure, type Tuning } from "../runtime/tooling";
import { count, indent } from "./terminal";

function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return rows.map((row) =>
    row
      .map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i])))
      .join("   ")
      .trimEnd(),
  );
}

export function verdictOf({ trouble, expectations, penalty }: Outcome): string {
  if (trouble !== undefined) return "the run broke down";
  return penalty
    ? `${count(expectations.filter(({ status }) => status === "failed").length, "expectation")} missed`
    : "all expectations met";
}

/** The params and the figures, before and after. With variations, the figures are those of the one that did worst. */
export function describeTuning({ start, best, runs }: Tuning<Outcome>): string {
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
  const rows = [
    ["", "before", "after"],
    ...Object.keys(best.values).map((signal) => [signal, String(start.values[signal]), String(best.values[signal])]),
    ["", "", ""],
    ...expectations,
    ...(best.outcome.cost === undefined ? [] : [["cost", ...both(({ cost }) => showFigure("effort", cost))]]),
    ...(best.outcome.label && best.outcome.penalty ? [["worst with", ...both(({ label }) => label)]] : []),
  ];
  const { trouble, expectations: results } = best.outcome;
  const left = trouble === undefined ? results.flatMap(({ message }) => message ?? []) : [trouble];
  return [
    ...aligned(rows),
    "",
    `After ${count(runs, "run")}: ${verdictOf(best.outcome)}.`,
    ...left.map((line) => indent(line)),
  ].join("\n");
}
