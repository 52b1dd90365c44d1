import { CapacityError, type Report, SceneError } from "../runtime/index";
import { isSceneName } from "../runtime/tooling";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { expandPaths } from "./folder";
import { openFile } from "./open-file";
import { failuresOf, faultsOf } from "./summary";
import { complain, count, indent, say } from "./terminal";

async function testScene(file: string): Promise<ExitCode> {
  try {
    const { sim, folder } = await openFile(file);
    let report: Report;
    try {
      sim.step(sim.length);
      report = sim.report();
    } finally {
      sim.dispose();
    }
    const problems = [...faultsOf(report, folder), ...failuresOf(report, file)];
    say(`${problems.length ? "FAIL" : "ok  "} ${file} (${count(report.expectations.length, "expectation")})`);
    for (const line of [...problems, ...report.warnings.map((text) => `warning: ${text}`)]) say(indent(line, "     "));
    return problems.length ? EXIT.failed : EXIT.ok;
  } catch (error) {
    if (!(error instanceof SceneError || error instanceof UsageError || error instanceof CapacityError)) throw error;
    say(`FAIL ${file}`);
    complain(error.message);
    return error instanceof CapacityError ? EXIT.failed : EXIT.badInput;
  }
}

/** Runs each scene to its end. One that cannot be read does not stop the others. */
export async function test(paths: string[]): Promise<ExitCode> {
  const where = paths.length ? paths : ["."];
  const files = expandPaths(where, isSceneName);
  if (files.length === 0) throw new UsageError(`${where.join(", ")}: there is no .scene.json file here`);
  const codes: ExitCode[] = [];
  for (const file of files) codes.push(await testScene(file));
  const passed = codes.filter((code) => code === EXIT.ok).length;
  say(`\n${passed} passed, ${codes.length - passed} failed`);
  return Math.max(...new Set(codes)) as ExitCode;
}
