import { writeFileSync } from "node:fs";
import type { SignalValue } from "../runtime/index";
import { mainSignals, ticksIn } from "../runtime/tooling";
import { CsvFile } from "./csv";
import { EXIT, type ExitCode, withFile } from "./exit";
import { type Opened, openFile } from "./open-file";
import { checkOutputs } from "./output-files";
import { failuresOf, faultsOf, summarise } from "./summary";
import { complain, say } from "./terminal";
import { Traces } from "./traces";
import { watch } from "./watch";

export interface RunOptions {
  readonly seconds?: number;
  readonly ticks?: number;
  readonly set?: Record<string, SignalValue>;
  readonly json?: boolean;
  readonly csv?: string;
  readonly plot?: string;
  readonly chart?: boolean;
  readonly signal?: string[];
  readonly record?: string;
  readonly watch?: boolean;
}

export async function run(file: string, options: RunOptions): Promise<ExitCode> {
  const reopen = (): Promise<Opened> => openFile(file, { set: options.set, record: options.record !== undefined });
  let opened = await reopen();
  const { plot, record, chart = process.stdout.isTTY } = options;
  checkOutputs([options.csv, plot, record], opened.paths);
  const draws = plot !== undefined || (chart && !options.json);
  const traces = new Traces(options.signal ?? (draws ? mainSignals(opened.sim) : []), opened.sim);
  const csv = options.csv === undefined ? undefined : new CsvFile(options.csv, opened.sim);

  const limit = ({ sim, isReplay }: Opened): number => {
    if (options.seconds !== undefined) return ticksIn(options.seconds, sim.tickRate);
    return options.ticks ?? (options.watch && !isReplay ? Number.POSITIVE_INFINITY : sim.length);
  };
  const step = ({ sim }: Opened): void => {
    sim.step();
    csv?.addRow(sim);
    traces.sample(sim);
  };
  try {
    if (options.watch)
      opened = await watch({ file, first: opened, limit, reopen, step, tell: options.json ? complain : say });
    else for (let left = limit(opened); left > 0; left--) step(opened);
  } finally {
    csv?.close();
  }

  const { sim, folder, isReplay } = opened;
  const report = sim.report();
  if (options.json) process.stdout.write(`${JSON.stringify(report, null, 2)}\n`);
  else say(summarise(report, file, folder, { withLogs: !options.watch, physicsTime: sim.physicsTime }));
  if (chart && !options.json && sim.ticks > 0 && traces.list.length)
    say((await import("./chart")).chartsOf(sim, traces.list, process.stdout.columns));
  if (plot !== undefined) {
    const svg = (await import("./plot")).plotOf(sim, traces.list, file);
    withFile(plot, () => writeFileSync(plot, svg));
  }
  if (record !== undefined) withFile(record, () => writeFileSync(record, sim.recording()));
  const strayed = isReplay && report.warnings.some((warning) => warning.startsWith("The replay"));
  sim.dispose();
  return strayed || faultsOf(report, folder).length || failuresOf(report, file).length ? EXIT.failed : EXIT.ok;
}
