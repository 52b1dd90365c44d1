import { describeMargins, type LoopResponse, bode as measure } from "../../runtime/control/index";
import { checkOutputs, writeOutput } from "../files/output-files";
import { atOperatingPoint, type OperatingPointOptions } from "../loading/operating-point";
import { renderBodePlot } from "../reports/bode-plot";
import { EXIT, type ExitCode } from "../terminal/exit";
import { printAnalysis } from "../terminal/output";

export interface BodeFlags extends OperatingPointOptions {
  readonly loop: string;
  readonly amplitude?: number;
  readonly plot?: string;
  readonly json?: boolean;
}

function describe(response: LoopResponse): string {
  const { loop, start, amplitude } = response;
  return [
    `The loop at ${loop}, measured from ${start.toFixed(2)} s with an amplitude of ${Number(amplitude.toPrecision(3))}:`,
    ...describeMargins(response).map(([label, text]) => `  ${label.padEnd(12)}  ${text}`),
  ].join("\n");
}

/** Fails if the loop has no phase margin, because it is unstable or has no crossover. */
export async function bode(file: string, flags: BodeFlags): Promise<ExitCode> {
  const { loop, amplitude, plot, json } = flags;
  const response = await atOperatingPoint(file, flags, (sim, inputPaths) => {
    checkOutputs([plot], inputPaths);
    return measure(sim, { loop, amplitude });
  });
  printAnalysis(response, describe, json);
  if (plot !== undefined) writeOutput(plot, renderBodePlot(response, file));
  return response.crossover === null ? EXIT.failed : EXIT.ok;
}
