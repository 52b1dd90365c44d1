import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { SingleBar } from "cli-progress";
import { Piscina } from "piscina";
import type { Report } from "../../runtime/index";
import {
  DEFAULT_PARAM_MARGIN,
  describeEvaluation,
  type Evaluation,
  type ParamValues,
  percentOf,
  tune as search,
  type TuningProgress,
  tunableParamsOf,
  type Variation,
} from "../../runtime/lab/index";
import { parseScene } from "../../runtime/scene/index";
import { isSceneName } from "../../runtime/text/index";
import { folderReader } from "../files/folder";
import { pathFrom } from "../files/paths";
import { refuseSave } from "../files/save-file";
import { saveParams } from "../files/tuned-params";
import { openFile } from "../loading/open-file";
import { type VariationOptions, variationsFor } from "../loading/variations";
import { refuseFolder } from "../loading/wrong-file";
import { faultsOf } from "../reports/summary";
import { describeTuning } from "../reports/tuning";
import { EXIT, type ExitCode, UsageError } from "../terminal/exit";
import { print, printError, printJson } from "../terminal/output";
import type { TuningJob } from "./tune-worker";

export interface TuneOptions extends VariationOptions {
  readonly runs: number;
  readonly seed: number;
  /** Percent. */
  readonly margin?: number;
  readonly jobs?: number;
  readonly param?: string[];
  readonly set?: Record<string, number>;
  readonly write?: boolean;
  readonly json?: boolean;
}

/** Loads each variation once, to find the params, the files and any errors before the search starts. */
async function prepare(file: string, options: TuneOptions): Promise<[TuningJob, Report]> {
  refuseFolder(file);
  refuseSave(file);
  if (!isSceneName(file))
    throw new UsageError(`${file}: tune needs a .scene.json file, whose expectations or cost define the objective`);
  const variations = variationsFor(file, options) as Variation[];
  const read = folderReader(dirname(file));
  const [{ expect, cost }] = parseScene(variations[0].text, file);
  if (expect.length + cost.length === 0)
    throw new UsageError(`${file}: there is no objective to tune for; give the scene an "expect" or a "cost"`);
  const files = new Map<string, string>();
  const reports = [];
  for (const { text } of variations) {
    const { sim, folder, paths } = await openFile(file, { scene: text, set: options.set });
    reports.push(sim.report());
    sim.dispose();
    const [fault] = faultsOf(reports[reports.length - 1], folder);
    if (fault) throw new UsageError(fault);
    for (const path of paths) {
      const name = pathFrom(folder, path);
      const content = files.get(name) ?? (path === file ? undefined : read(name));
      if (content !== undefined) files.set(name, content);
    }
  }
  return [{ name: file, variations, files }, reports[0]];
}

export async function tune(file: string, options: TuneOptions, worker: URL): Promise<ExitCode> {
  const { runs, seed, jobs = availableParallelism(), json } = options;
  const margin = options.margin === undefined ? DEFAULT_PARAM_MARGIN : options.margin / 100;
  const [job, report] = await prepare(file, options);
  const params = tunableParamsOf(report, options.param);
  const pool = new Piscina<ParamValues, Evaluation>({
    filename: worker.href,
    workerData: job,
    minThreads: 1,
    maxThreads: jobs,
    idleTimeout: 60_000,
  });
  const bar = new SingleBar({
    format: "{bar} {value}/{total} runs, {duration_formatted}. Best: {verdict}",
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    linewrap: null,
    gracefulExit: false,
  });
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  let tuning: TuningProgress<Evaluation>;
  let hasResult = false;
  bar.start(runs, 0, { verdict: "none yet" });
  try {
    tuning = await search({
      params,
      seed,
      runs,
      margin,
      signal: interruption.signal,
      evaluate: (values) => pool.run({ ...options.set, ...values }),
      onProgress({ runs: done, best: { evaluation } }) {
        // Until the first result exists, Ctrl+C ends the process as usual.
        if (!hasResult) process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
        if (!hasResult && !process.stderr.isTTY)
          printError(`Tuning ${params.map(({ signal }) => signal).join(", ")}. Ctrl+C keeps the best so far.`);
        hasResult = true;
        bar.update(done, {
          verdict:
            describeEvaluation(evaluation) +
            (evaluation.cost === undefined ? "" : `, cost ${evaluation.cost.toPrecision(4)}`),
        });
      },
    });
  } finally {
    bar.stop();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    await pool.destroy();
  }

  const { start, best } = tuning;
  const met = best.evaluation.penalty === 0;
  const interrupted = interruption.signal.aborted;
  const toJson = ({ values, evaluation: { expectations, cost } }: typeof best): object => ({
    params: values,
    expectations,
    cost,
  });
  const printStatus = json ? printError : print;
  if (interrupted) printStatus("Stopped. This is the best so far.");
  if (json)
    printJson({
      runs: tuning.runs,
      met,
      margin: percentOf(tuning.margin),
      interrupted,
      before: toJson(start),
      after: toJson(best),
    });
  else print(describeTuning(tuning));
  const hasMargin = met && tuning.margin === margin;
  if (met && !hasMargin)
    printStatus(
      `A change of ${percentOf(margin)}% in these params may miss an expectation. For more margin, loosen an expectation or add --runs.`,
    );
  if (options.write) {
    const paths = saveParams(file, report.chips, best.values);
    printStatus(
      paths.length ? `The params are saved in ${paths.join(" and ")}.` : "The files already have these params.",
    );
  } else if (best !== start) printStatus("Add --write to save these params.");
  if (hasMargin && best === start && start.evaluation.cost === undefined)
    printStatus(
      'The initial params already meet the expectations. To improve on them, tighten an expectation or give the scene a "cost".',
    );
  return met ? EXIT.ok : EXIT.failed;
}
