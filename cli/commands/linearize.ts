import { linearize as modelOf } from "../../runtime/control/index";
import { atOperatingPoint, type OperatingPointOptions } from "../loading/operating-point";
import { describeModel } from "../reports/linear-model";
import { EXIT, type ExitCode } from "../terminal/exit";
import { printAnalysis } from "../terminal/output";

export interface LinearizeFlags extends OperatingPointOptions {
  readonly input: string[];
  readonly state?: string[];
  readonly json?: boolean;
}

export async function linearize(file: string, flags: LinearizeFlags): Promise<ExitCode> {
  const model = await atOperatingPoint(file, flags, (sim) =>
    modelOf(sim, { inputs: flags.input, states: flags.state }),
  );
  printAnalysis(model, describeModel, flags.json);
  return EXIT.ok;
}
