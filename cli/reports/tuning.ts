import { describeOutcome, type Evaluation, type TuningProgress, tuningTable } from "../../runtime/lab/index";
import { count, indent } from "../terminal/output";

function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return rows.map((row) =>
    row
      .map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i])))
      .join("   ")
      .trimEnd(),
  );
}

export function describeTuning(tuning: TuningProgress<Evaluation>): string {
  const { best, runs } = tuning;
  const { error, expectations } = best.evaluation;
  const problems = error === undefined ? expectations.flatMap(({ message }) => message ?? []) : [error];
  return [
    ...alignColumns(tuningTable(tuning)),
    "",
    `After ${count(runs, "run")}: ${describeOutcome(tuning)}.`,
    ...problems.map((line) => indent(line)),
  ].join("\n");
}
