import type { SignalValue, Simulation } from "../../runtime/index";
import { ticksIn } from "../../runtime/simulation/index";
import { faultsOf } from "../reports/summary";
import { printError } from "../terminal/output";
import { openFile } from "./open-file";

export interface OperatingPointOptions {
  /** Seconds. */
  readonly at?: number;
  readonly set?: Record<string, SignalValue>;
}

/** Opens a scene or a script, runs it until `at`, and passes it to `work`. Prints the chips' faults so far. */
export async function atOperatingPoint<T>(
  file: string,
  { at = 0, set }: OperatingPointOptions,
  work: (sim: Simulation, inputPaths: ReadonlySet<string>) => T,
): Promise<T> {
  const { sim, folder, paths } = await openFile(file, { set });
  try {
    sim.step(ticksIn(at, sim.tickRate));
    for (const fault of faultsOf(sim.report(), folder)) printError(fault);
    return work(sim, paths);
  } finally {
    sim.dispose();
  }
}
