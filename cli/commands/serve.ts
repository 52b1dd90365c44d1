import { finished } from "node:stream/promises";
import type { SignalValue } from "../../runtime/index";
import { openFile } from "../loading/open-file";
import { faultsOf } from "../reports/summary";
import { LineSplitter } from "../serve/lines";
import { Responder } from "../serve/responder";
import { EXIT, type ExitCode } from "../terminal/exit";
import { printError } from "../terminal/output";

export async function serve(file: string, { set }: { set?: Record<string, SignalValue> }): Promise<ExitCode> {
  const { stdin, stdout } = process;
  const { sim, folder } = await openFile(file, { set });
  for (const fault of faultsOf(sim.report(), folder)) printError(fault);
  if (stdin.isTTY) printError('Type one request on each line, such as {"do": "step"}. Ctrl+D ends the server.');
  const [responder, splitter] = [new Responder(sim), new LineSplitter()];
  const answer = (lines: readonly (string | undefined)[]): void => {
    // The input waits while the client is not reading, so that replies do not pile up in memory.
    for (const line of lines) if (stdout.writable && !stdout.write(`${responder.respond(line)}\n`)) stdin.pause();
  };
  stdout.on("drain", () => stdin.resume()).on("error", () => stdin.destroy());
  stdin.on("data", (chunk: Buffer) => answer(splitter.split(chunk))).on("end", () => answer(splitter.end()));
  // A client that has gone away ends the server, as the end of its input does.
  await finished(stdin, { writable: false }).catch(() => {});
  sim.dispose();
  return EXIT.ok;
}
