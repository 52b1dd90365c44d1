import { CapacityError, type Report, SceneError } from "../../runtime/index";
import type { Variation } from "../../runtime/lab/index";
import { InputError, isSceneName } from "../../runtime/text/index";
import { expandPaths } from "../files/folder";
import { checkOutputs, writeOutput } from "../files/output-files";
import { openFile } from "../loading/open-file";
import { type Repeats, variationsFor } from "../loading/variations";
import { type Case, junitReport, type Suite } from "../reports/junit";
import { failuresOf, faultsOf } from "../reports/summary";
import { EXIT, type ExitCode, UsageError } from "../terminal/exit";
import { complain, count, indent, say } from "../terminal/output";

interface Result extends Suite {
  readonly code: ExitCode;
  /** What to print under its heading. */
  readonly lines: readonly string[];
  readonly expectations: number;
}

type Findings = Pick<Result, "code" | "lines" | "cases" | "expectations">;

function findingsOf(report: Report, file: string, folder: string): Findings {
  const [faults, failures] = [faultsOf(report, folder), failuresOf(report, file)];
  const cases: Case[] = [
    { name: "no chip faults", problem: faults.length ? { kind: "error", message: faults.join("\n") } : undefined },
    ...report.expectations.map(
      ({ signal, message, line }, i): Case => ({
        name: `expect[${i}] ${signal}`,
        problem: message ? { kind: "failure", message: `${file}:${line}: ${message}` } : undefined,
      }),
    ),
  ];
  const lines = [...faults, ...failures, ...report.warnings.map((text) => `warning: ${text}`)];
  return {
    code: faults.length + failures.length ? EXIT.failed : EXIT.ok,
    lines,
    cases,
    expectations: report.expectations.length,
  };
}

function findingsOfError(error: unknown): Findings {
  if (![SceneError, UsageError, InputError, CapacityError].some((kind) => error instanceof kind)) throw error;
  const { message } = error as Error;
  const code = error instanceof CapacityError ? EXIT.failed : EXIT.badInput;
  return { code, lines: [message], cases: [{ name: "it runs", problem: { kind: "error", message } }], expectations: 0 };
}

async function runOnce(file: string, variation: Variation | undefined, inputs: Set<string>): Promise<Findings> {
  const { sim, folder, paths } = await openFile(file, { scene: variation?.text });
  try {
    sim.step(sim.length);
    return findingsOf(sim.report(), file, folder);
  } finally {
    for (const path of paths) inputs.add(path);
    sim.dispose();
  }
}

async function testScene(file: string, repeats: Repeats, inputs: Set<string>): Promise<Result[]> {
  const results: Result[] = [];
  let start = performance.now();
  const note = (findings: Findings, label = ""): void => {
    results.push({
      ...findings,
      file,
      name: label ? `${file} [${label}]` : file,
      seconds: (performance.now() - start) / 1000,
    });
    start = performance.now();
  };
  try {
    for (const variation of variationsFor(file, repeats))
      note(await runOnce(file, variation, inputs).catch(findingsOfError), variation?.label);
  } catch (error) {
    note(findingsOfError(error));
  }
  return results;
}

/** A scene whose runs all pass has one line; otherwise each run that fails has its own. */
function tell(file: string, results: readonly Result[]): void {
  const failed = results.filter(({ code }) => code !== EXIT.ok);
  const expectations = count(results[0].expectations, "expectation");
  if (failed.length === 0) {
    say(`ok   ${file} (${expectations}${results.length > 1 ? `, ${results.length} runs` : ""})`);
    for (const line of new Set(results.flatMap(({ lines }) => lines))) say(indent(line, "     "));
  }
  for (const { name, code, lines } of failed) {
    say(code === EXIT.badInput ? `FAIL ${name}` : `FAIL ${name} (${expectations})`);
    for (const line of lines) code === EXIT.badInput ? complain(line) : say(indent(line, "     "));
  }
  if (failed.length && results.length > 1) say(`     ${failed.length} of ${results.length} runs failed`);
}

/** Runs each scene to its end. One that cannot be read does not stop the others. */
export async function test(paths: string[], { junit, ...repeats }: Repeats & { junit?: string }): Promise<ExitCode> {
  const where = paths.length ? paths : ["."];
  const files = expandPaths(where, isSceneName);
  if (files.length === 0) throw new UsageError(`${where.join(", ")}: there is no .scene.json file here`);
  const inputs = new Set(files);
  checkOutputs([junit], inputs);
  const scenes: Result[][] = [];
  for (const file of files) {
    const results = await testScene(file, repeats, inputs);
    tell(file, results);
    scenes.push(results);
  }
  const passed = scenes.filter((results) => results.every(({ code }) => code === EXIT.ok)).length;
  say(`\n${passed} passed, ${scenes.length - passed} failed`);
  checkOutputs([junit], inputs);
  if (junit !== undefined) writeOutput(junit, junitReport(scenes.flat()));
  return Math.max(...new Set(scenes.flat().map(({ code }) => code))) as ExitCode;
}
