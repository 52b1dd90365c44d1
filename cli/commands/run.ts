import type { ScreenView, SignalValue } from "../../runtime/index";
import { mainSignals } from "../../runtime/lab/index";
import { ticksIn } from "../../runtime/simulation/index";
import { checkOutputs, writeOutput } from "../files/output-files";
import { isSaveFile } from "../files/save-file";
import { prepareScreenFiles } from "../files/screen-files";
import { type OpenedFile, openFile } from "../loading/open-file";
import { openSave } from "../loading/open-save";
import { CsvWriter, STANDARD_OUTPUT } from "../reports/csv";
import { hasFailed, summarise } from "../reports/summary";
import { Traces } from "../reports/traces";
import { EXIT, type ExitCode, UsageError, withFileErrors } from "../terminal/exit";
import { print, printError, printJson, standardOutput } from "../terminal/output";
import { watch } from "./watch";

export interface RunOptions {
  readonly seconds?: number;
  readonly ticks?: number;
  readonly set?: Record<string, SignalValue>;
  readonly json?: boolean;
  readonly csv?: string;
  readonly columns?: string[];
  readonly plot?: string;
  readonly screens?: string;
  readonly chart?: boolean;
  readonly signal?: string[];
  readonly record?: string;
  readonly save?: string;
  readonly trusted?: boolean;
  readonly watch?: boolean;
}

function checkFlags({ csv, columns, json }: RunOptions): void {
  if (columns && csv === undefined) throw new UsageError("--columns chooses the columns of --csv, which is missing");
  if (csv === STANDARD_OUTPUT && json)
    throw new UsageError("--csv - and --json cannot both use standard output; give --csv a file");
}

/**
 * Runs `cleanUp` before one of these process signals ends the process. Returns a function that removes the handlers.
 */
function cleanUpOnSignals(signals: readonly NodeJS.Signals[], cleanUp: () => void): () => void {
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
 * Steps to the end and writes the CSV. Returns the last simulation, which `--watch` may have replaced. Returns
 * undefined if the reader closed the output early.
 */
async function simulate(
  file: string,
  first: OpenedFile,
  options: RunOptions,
  traces: Traces,
): Promise<OpenedFile | undefined> {
  const csv = options.csv === undefined ? undefined : new CsvWriter(options.csv, first.sim, options.columns);
  const writesFiles = [options.plot, options.record, options.save, options.screens].some((path) => path !== undefined);
  const isOutputClosed = (): boolean => !writesFiles && (csv ? !csv.hasReader : !standardOutput.hasReader);
  const limit = ({ sim, isReplay, firstTick, lastTick }: OpenedFile): number => {
    // --watch never ends by itself, so it stops at a closed pipe even if it has files to write.
    if (isOutputClosed() || (options.watch && !standardOutput.hasReader)) return 0;
    const ticks = options.seconds === undefined ? options.ticks : ticksIn(options.seconds, sim.tickRate);
    if (ticks !== undefined) return firstTick + ticks;
    return options.watch && !isReplay ? Number.POSITIVE_INFINITY : lastTick;
  };
  const step = ({ sim }: OpenedFile): void => {
    sim.step();
    csv?.addRow(sim);
    traces.sample(sim);
  };
  // With --watch, Ctrl+C is the normal way to finish.
  const fatalSignals: NodeJS.Signals[] = options.watch ? ["SIGHUP"] : ["SIGHUP", "SIGINT", "SIGTERM"];
  const stopListening = cleanUpOnSignals(csv ? fatalSignals : [], () => csv?.close());
  try {
    let last = first;
    if (options.watch) {
      const printStatus = options.json || options.csv === STANDARD_OUTPUT ? printError : print;
      const [reopen, flush] = [() => open(file, options), async () => csv?.flush()];
      last = await watch({ file, first, limit, reopen, step, flush, printStatus });
    } else {
      while (first.sim.ticks < limit(first)) {
        step(first);
        if (csv) await csv.flushIfFull();
      }
    }
    await csv?.commit();
    return isOutputClosed() ? undefined : last;
  } finally {
    stopListening();
    csv?.close();
  }
}

function open(file: string, { set, record, trusted }: RunOptions): Promise<OpenedFile> {
  const options = { set, record: record !== undefined };
  if (isSaveFile(file)) return openSave(file, { ...options, trusted });
  if (trusted) throw new UsageError(`${file}: --trusted applies only to a save, which this file is not`);
  return openFile(file, options);
}

async function writeScreens(folder: string, screens: readonly ScreenView[]): Promise<void> {
  if (screens.length === 0) printError(`${folder}: no picture was written, because no part has the type "screen".`);
  const { renderScreen } = await import("../reports/screen-svg");
  for (const [i, path] of prepareScreenFiles(folder, screens).entries()) writeOutput(path, renderScreen(screens[i]));
}

export async function run(file: string, options: RunOptions): Promise<ExitCode> {
  checkFlags(options);
  const first = await open(file, options);
  const pipesCsv = options.csv === STANDARD_OUTPUT;
  const { plot, record, save, chart = process.stdout.isTTY && !pipesCsv } = options;
  const screenFiles = options.screens === undefined ? [] : prepareScreenFiles(options.screens, first.sim.screens());
  const outputs = [pipesCsv ? undefined : options.csv, plot, record, ...screenFiles];
  checkOutputs(outputs, first.paths);
  // A run may replace the save that it continues, but no other input.
  const continuesSave = first.sim.resumed !== undefined && !first.isReplay;
  checkOutputs(
    [...outputs, save],
    [...first.paths].filter((path) => !continuesSave || path !== file),
  );
  const needsTraces = plot !== undefined || (chart && !options.json);
  const traces = new Traces(options.signal ?? (needsTraces ? mainSignals(first.sim) : []), first.sim);
  const last = await simulate(file, first, options, traces);
  if (!last) return EXIT.ok;
  const { sim, folder, isReplay, firstTick } = last;

  // Files are written first, so that a failure of standard output cannot lose them.
  if (save !== undefined)
    writeOutput(
      save,
      withFileErrors(save, () => sim.save()),
    );
  if (record !== undefined) writeOutput(record, sim.recording());
  if (plot !== undefined) writeOutput(plot, (await import("../reports/plot")).renderPlot(sim, traces.list, file));
  if (options.screens !== undefined) await writeScreens(options.screens, sim.screens());
  const report = sim.report();
  const printStatus = pipesCsv ? printError : print;
  const { physicsTime } = sim;
  const resumed = continuesSave ? sim.resumed : undefined;
  if (options.json) printJson({ ...report, resumed });
  else printStatus(summarise(report, file, folder, { withLogs: !options.watch, physicsTime, firstTick, resumed }));
  if (chart && !options.json && sim.ticks > firstTick && traces.list.length)
    printStatus((await import("../reports/chart")).renderCharts(sim, traces.list, process.stdout.columns));
  sim.dispose();
  return hasFailed(report, isReplay) ? EXIT.failed : EXIT.ok;
}
