import { countOf } from "../../editor/project/name-list";
import { describeOutcome, type Evaluation, type TuningProgress, tuningTable } from "../../runtime/lab/index";
import { indent } from "../terminal/output";
import { alignColumns } from "./table";

export function describeTuning(tuning: TuningProgress<Evaluation>): string {
  const { best, runs } = tuning;
  const { error, expectations } = best.evaluation;
  const problems = error === undefined ? expectations.flatMap(({ message }) => message ?? []) : [error];
  return [
    ...alignColumns(tuningTable(tuning), 3),
    "",
    `After ${countOf(runs, "run")}: ${describeOutcome(tuning)}.`,
    ...problems.map((line) => indent(line)),
  ].join("\n");
}
