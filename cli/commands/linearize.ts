import { type LinearModel, linearize as modelOf } from "../../runtime/control/index";
import { atOperatingPoint, type OperatingPointOptions } from "../loading/operating-point";
import { describeModel } from "../reports/linear-model";
import { EXIT, type ExitCode } from "../terminal/exit";
import { print, printError } from "../terminal/output";

export interface LinearizeFlags extends OperatingPointOptions {
  readonly input: string[];
  readonly state?: string[];
  readonly json?: boolean;
}

export function printModel<Model extends LinearModel>(
  model: Model,
  describe: (model: Model) => string,
  json = false,
): void {
  if (json) process.stdout.write(`${JSON.stringify(model, null, 2)}\n`);
  else print(describe(model));
  for (const warning of model.warnings) printError(`Warning: ${warning}`);
}

export async function linearize(file: string, flags: LinearizeFlags): Promise<ExitCode> {
  const model = await atOperatingPoint(file, flags, (sim) =>
    modelOf(sim, { inputs: flags.input, states: flags.state }),
  );
  printModel(model, describeModel, flags.json);
  return EXIT.ok;
}
