import { type Outcome, type Tuning, tableOf, verdictOf } from "../runtime/tooling";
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

export function describeTuning(tuning: Tuning<Outcome>): string {
  const { best, runs } = tuning;
  const { trouble, expectations: results } = best.outcome;
  const left = trouble === undefined ? results.flatMap(({ message }) => message ?? []) : [trouble];
  return [
    ...aligned(tableOf(tuning)),
    "",
    `After ${count(runs, "run")}: ${verdictOf(best.outcome)}.`,
    ...left.map((line) => indent(line)),
  ].join("\n");
}
