import type { SignalValue } from "../../runtime/index";
import { mainSignals } from "../../runtime/lab/index";
import { ticksIn } from "../../runtime/simulation/index";
import { checkOutputs, writeOutput } from "../files/output-files";
import { type Opened, openFile } from "../loading/open-file";
import { CsvWriter, STANDARD_OUTPUT } from "../reports/csv";
import { failuresOf, faultsOf, summarise } from "../reports/summary";
import { Traces } from "../reports/traces";
import { EXIT, type ExitCode, UsageError } from "../terminal/exit";
import { complain, say, standardOutput } from "../terminal/output";
import { watch } from "./watch";

export interface RunOptions {
  readonly seconds?: number;
  readonly ticks?: number;
  readonly set?: Record<string, SignalValue>;
  readonly json?: boolean;
  readonly csv?: string;
  readonly columns?: string[];
  readonly plot?: string;
  readonly chart?: boolean;
  readonly signal?: string[];
  readonly record?: string;
  readonly watch?: boolean;
}

function checkFlags({ csv, columns, json }: RunOptions): void {
  if (columns && csv === undefined) throw new UsageError("--columns chooses the columns of --csv, which is missing");
  if (csv === STANDARD_OUTPUT && json)
    throw new UsageError("--csv - and --json cannot both use standard output; give --csv a file");
}

/** Until the returned function is called, each of these signals runs `cleanUp` before it ends the process. */
function beforeSignals(signals: readonly NodeJS.Signals[], cleanUp: () => void): () => void {
  const end = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of signals) process.once(signal, end);
  return () => {
    for (const signal of signals) process.off(signal, end);
  };
}

/**
 * Steps to the end and writes the CSV. Gives the last simulation, which `--watch` may have replaced;
 * or nothing, if the run was cut short because its output had no reader left.
 */
async function advance(file: string, first: Opened, options: RunOptions, traces: Traces): Promise<Opened | undefined> {
  const csv = options.csv === undefined ? undefined : new CsvWriter(options.csv, first.sim, options.columns);
  const writesFiles = options.plot !== undefined || options.record !== undefined;
  const isUnread = (): boolean => !writesFiles && (csv ? !csv.hasReader : !standardOutput.hasReader);
  const limit = ({ sim, isReplay }: Opened): number => {
    // A run with --watch has no other end, so it also stops for a closed pipe if it has files to write.
    if (isUnread() || (options.watch && !standardOutput.hasReader)) return 0;
    if (options.seconds !== undefined) return ticksIn(options.seconds, sim.tickRate);
    return options.ticks ?? (options.watch && !isReplay ? Number.POSITIVE_INFINITY : sim.length);
  };
  const step = ({ sim }: Opened): void => {
    sim.step();
    csv?.addRow(sim);
    traces.sample(sim);
  };
  // With --watch, Ctrl+C is the ordinary end of the run.
  const fatal: NodeJS.Signals[] = options.watch ? ["SIGHUP"] : ["SIGHUP", "SIGINT", "SIGTERM"];
  const stopListening = beforeSignals(csv ? fatal : [], () => csv?.close());
  try {
    let last = first;
    if (options.watch) {
      const tell = options.json || options.csv === STANDARD_OUTPUT ? complain : say;
      const [reopen, flush] = [() => open(file, options), async () => csv?.flush()];
      last = await watch({ file, first, limit, reopen, step, flush, tell });
    } else {
      while (first.sim.ticks < limit(first)) {
        step(first);
        if (csv) await csv.pace();
      }
    }
    await csv?.commit();
    return isUnread() ? undefined : last;
  } finally {
    stopListening();
    csv?.close();
  }
}

const open = (file: string, { set, record }: RunOptions): Promise<Opened> =>
  openFile(file, { set, record: record !== undefined });

export async function run(file: string, options: RunOptions): Promise<ExitCode> {
  checkFlags(options);
  const first = await open(file, options);
  const pipesCsv = options.csv === STANDARD_OUTPUT;
  const { plot, record, chart = process.stdout.isTTY && !pipesCsv } = options;
  checkOutputs([pipesCsv ? undefined : options.csv, plot, record], first.paths);
  const draws = plot !== undefined || (chart && !options.json);
  const traces = new Traces(options.signal ?? (draws ? mainSignals(first.sim) : []), first.sim);
  const last = await advance(file, first, options, traces);
  if (!last) return EXIT.ok;
  const { sim, folder, isReplay } = last;

  // The files go first, so that they are kept whatever happens to standard output.
  if (record !== undefined) writeOutput(record, sim.recording());
  if (plot !== undefined) writeOutput(plot, (await import("../reports/plot")).plotOf(sim, traces.list, file));
  const report = sim.report();
  const tell = pipesCsv ? complain : say;
  if (options.json) process.stdout.write(`${JSON.stringify(report, null, 2)}\n`);
  else tell(summarise(report, file, folder, { withLogs: !options.watch, physicsTime: sim.physicsTime }));
  if (chart && !options.json && sim.ticks > 0 && traces.list.length)
    tell((await import("../reports/chart")).chartsOf(sim, traces.list, process.stdout.columns));
  const strayed = isReplay && report.warnings.some((warning) => warning.startsWith("The replay"));
  sim.dispose();
  return strayed || faultsOf(report, folder).length || failuresOf(report, file).length ? EXIT.failed : EXIT.ok;
}
