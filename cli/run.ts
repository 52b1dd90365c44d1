import { existsSync, realpathSync, writeFileSync } from "node:fs";
import type { SignalValue } from "../runtime/index";
import { ticksIn } from "../runtime/tooling";
import { CsvFile } from "./csv";
import { EXIT, type ExitCode, UsageError, withFile } from "./exit";
import { type Opened, openFile } from "./open-file";
import { failuresOf, faultsOf, summarise } from "./summary";
import { complain, say } from "./terminal";
import { watch } from "./watch";

export interface RunOptions {
  readonly seconds?: number;
  readonly ticks?: number;
  readonly set?: Record<string, SignalValue>;
  readonly json?: boolean;
  readonly csv?: string;
  readonly record?: string;
  readonly watch?: boolean;
}

function refuseToOverwriteInputs(outputs: (string | undefined)[], inputs: Iterable<string>): void {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
  const taken = new Set(Array.from(inputs, real));
  for (const output of outputs) {
    if (output === undefined) continue;
    if (taken.has(real(output)))
      throw new UsageError(`${output}: this run uses that file, so it will not write over it`);
    taken.add(real(output));
  }
}

export async function run(file: string, options: RunOptions): Promise<ExitCode> {
  const reopen = (): Promise<Opened> => openFile(file, { set: options.set, record: options.record !== undefined });
  let opened = await reopen();
  refuseToOverwriteInputs([options.csv, options.record], opened.paths);
  const csv = options.csv === undefined ? undefined : new CsvFile(options.csv, opened.sim);

  const limit = ({ sim, isReplay }: Opened): number => {
    if (options.seconds !== undefined) return ticksIn(options.seconds, sim.tickRate);
    return options.ticks ?? (options.watch && !isReplay ? Number.POSITIVE_INFINITY : sim.length);
  };
  const step = ({ sim }: Opened): void => {
    sim.step();
    csv?.addRow(sim);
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
  const { record } = options;
  if (record !== undefined) withFile(record, () => writeFileSync(record, sim.recording()));
  const strayed = isReplay && report.warnings.some((warning) => warning.startsWith("The replay"));
  sim.dispose();
  return strayed || faultsOf(report, folder).length || failuresOf(report, file).length ? EXIT.failed : EXIT.ok;
}
