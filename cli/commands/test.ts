import { countOf } from "../../editor/project/name-list";
import type { Report } from "../../runtime/index";
import type { Variation } from "../../runtime/lab/index";
import { parseScene } from "../../runtime/scene/index";
import { isSceneName } from "../../runtime/text/index";
import { expandPaths } from "../files/folder";
import { readSceneFile } from "../files/input-files";
import { checkOutputs, writeOutput } from "../files/output-files";
import { openFile } from "../loading/open-file";
import { prefabFilesAmong } from "../loading/prefab-files";
import { type VariationOptions, variationsFor } from "../loading/variations";
import { junitReport, type TestCase, type TestSuite } from "../reports/junit";
import { failuresOf, faultsOf } from "../reports/summary";
import { EXIT, type ExitCode, exitCodeOf, isUserError, UsageError } from "../terminal/exit";
import { indent, print, printError } from "../terminal/output";

interface SuiteResult extends TestSuite {
  readonly code: ExitCode;
  /** The lines to print under the scene's heading. */
  readonly lines: readonly string[];
  readonly expectations: number;
}

type Verdict = Pick<SuiteResult, "code" | "lines" | "cases" | "expectations">;

function verdictOf(report: Report, file: string, folder: string): Verdict {
  const [faults, failures] = [faultsOf(report, folder), failuresOf(report, file)];
  const cases: TestCase[] = [
    { name: "no chip faults", problem: faults.length ? { kind: "error", message: faults.join("\n") } : undefined },
    ...report.expectations.map(
      ({ signal, message, line }, i): TestCase => ({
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

function verdictOfError(error: unknown): Verdict {
  if (!isUserError(error)) throw error;
  const [{ message }, code] = [error, exitCodeOf(error)];
  return { code, lines: [message], cases: [{ name: "it runs", problem: { kind: "error", message } }], expectations: 0 };
}

async function runVariation(file: string, variation: Variation | undefined, inputs: Set<string>): Promise<Verdict> {
  const { sim, folder, paths } = await openFile(file, { scene: variation?.text });
  try {
    sim.step(sim.length);
    return verdictOf(sim.report(), file, folder);
  } finally {
    for (const path of paths) inputs.add(path);
    sim.dispose();
  }
}

async function testScene(file: string, options: VariationOptions, inputs: Set<string>): Promise<SuiteResult[]> {
  const results: SuiteResult[] = [];
  let start = performance.now();
  const record = (verdict: Verdict, label = ""): void => {
    results.push({
      ...verdict,
      file,
      name: label ? `${file} [${label}]` : file,
      seconds: (performance.now() - start) / 1000,
    });
    start = performance.now();
  };
  try {
    for (const variation of variationsFor(file, options))
      record(await runVariation(file, variation, inputs).catch(verdictOfError), variation?.label);
  } catch (error) {
    record(verdictOfError(error));
  }
  return results;
}

/** Prints one line for a scene whose variations all pass, or else one heading for each variation that fails. */
function printResults(file: string, results: readonly SuiteResult[]): void {
  const failed = results.filter(({ code }) => code !== EXIT.ok);
  const expectations = countOf(results[0].expectations, "expectation");
  if (failed.length === 0) {
    print(`ok   ${file} (${expectations}${results.length > 1 ? `, ${results.length} runs` : ""})`);
    for (const line of new Set(results.flatMap(({ lines }) => lines))) print(indent(line, "     "));
  }
  for (const { name, code, lines } of failed) {
    print(code === EXIT.badInput ? `FAIL ${name}` : `FAIL ${name} (${expectations})`);
    for (const line of lines) code === EXIT.badInput ? printError(line) : print(indent(line, "     "));
  }
  if (failed.length && results.length > 1) print(`     ${failed.length} of ${results.length} runs failed`);
}

/** False for a file that cannot be parsed, since the scene that uses it as a prefab reports that. */
function hasExpectations(file: string): boolean {
  try {
    return parseScene(readSceneFile(file), file)[0].expect.length > 0;
  } catch {
    return false;
  }
}

/**
 * Simulates each scene to its end. A scene that cannot be read does not stop the others. A prefab's file in a folder
 * runs alone only if it has expectations.
 */
export async function test(
  paths: string[],
  { junit, ...options }: VariationOptions & { junit?: string },
): Promise<ExitCode> {
  const roots = paths.length ? paths : ["."];
  const found = expandPaths(roots, isSceneName);
  const prefabs = prefabFilesAmong(found, roots);
  const files = found.filter((file) => !prefabs.has(file) || hasExpectations(file));
  if (files.length === 0) throw new UsageError(`${roots.join(", ")}: there is no .scene.json file here`);
  const inputs = new Set(found);
  checkOutputs([junit], inputs);
  const scenes: SuiteResult[][] = [];
  for (const file of files) {
    const results = await testScene(file, options, inputs);
    printResults(file, results);
    scenes.push(results);
  }
  const passed = scenes.filter((results) => results.every(({ code }) => code === EXIT.ok)).length;
  print(`\n${passed} passed, ${scenes.length - passed} failed`);
  checkOutputs([junit], inputs);
  if (junit !== undefined) writeOutput(junit, junitReport(scenes.flat()));
  return Math.max(...new Set(scenes.flat().map(({ code }) => code))) as ExitCode;
}
