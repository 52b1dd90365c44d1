import { countOf } from "../../editor/project/name-list";
import { SceneError } from "../../runtime/index";
import { IncludeGraph } from "../../runtime/languages/e2/index";
import { formatProblem, isE2Name, isSceneName, isScriptName, type Problem } from "../../runtime/text/index";
import { checkScene } from "../checker/check-scene";
import { checkScript, scriptAt } from "../checker/check-script";
import { Diagnostics } from "../checker/diagnostics";
import { expandPaths, folderReader } from "../files/folder";
import { prefabFilesAmong } from "../loading/prefab-files";
import { scriptRootOf } from "../loading/script-root";
import { refuseImportable } from "../loading/wrong-file";
import { EXIT, type ExitCode, UsageError } from "../terminal/exit";
import { print, printJson } from "../terminal/output";

/**
 * Scenes come first, so that a script is checked as its scene uses it. An E2 file comes after its includer, whose
 * globals it may need.
 */
function inCheckOrder(files: readonly string[]): string[] {
  const includeCount = (file: string): number => {
    if (!isE2Name(file)) return 0;
    const { folder, script } = scriptRootOf(file);
    return new IncludeGraph(folderReader(folder)).follow(script, "").reached.size;
  };
  const ranks = new Map(
    files.map((file) => [file, isScriptName(file) ? -includeCount(file) : Number.MIN_SAFE_INTEGER]),
  );
  return [...ranks].sort(([, p], [, q]) => p - q).map(([file]) => file);
}

/** The output of `--json`, with one entry for each file. */
function entriesOf(diagnostics: Diagnostics): object[] {
  const withoutFile = ({ line, column, message }: Problem): object => ({ line, column, message });
  return diagnostics.files.map((file) => {
    const problems = diagnostics.problemsOf(file).map(withoutFile);
    const warnings = diagnostics.advisoriesOf("warning", file).map(withoutFile);
    const notes = diagnostics.advisoriesOf("note", file).map(withoutFile);
    return {
      file,
      ok: problems.length === 0,
      problems,
      ...(warnings.length > 0 && { warnings }),
      ...(notes.length > 0 && { notes }),
    };
  });
}

function printProblems(diagnostics: Diagnostics): void {
  const all = diagnostics.problems;
  for (const problem of all) print(formatProblem(problem));
  const totals = [countOf(all.length, "problem")];
  for (const kind of ["warning", "note"] as const) {
    const found = diagnostics.files.flatMap((file) => diagnostics.advisoriesOf(kind, file));
    for (const each of found) print(formatProblem({ ...each, message: `${kind}: ${each.message}` }));
    if (found.length) totals.push(countOf(found.length, kind));
  }
  print(`${countOf(diagnostics.files.length, "file")} checked, ${totals.join(", ")}`);
}

export async function check(paths: string[], { json }: { json?: boolean }): Promise<ExitCode> {
  const files = expandPaths(paths, (name) => isSceneName(name) || (isScriptName(name) && !name.endsWith(".d.ts")));
  if (files.length === 0) throw new UsageError(`${paths.join(", ")}: there is no scene or script here`);
  const diagnostics = new Diagnostics();
  let unreadable = false;
  // A prefab's file is checked as a part of the scene that uses it.
  const prefabs = prefabFilesAmong(files, paths);
  for (const file of inCheckOrder(files.filter((each) => !prefabs.has(each)))) {
    try {
      refuseImportable(file);
      if (!isScriptName(file)) await checkScene(file, diagnostics);
      else if (!diagnostics.has(file)) await checkScript(scriptAt(file, scriptRootOf(file)), diagnostics);
    } catch (error) {
      if (!(error instanceof SceneError || error instanceof UsageError)) throw error;
      const problems =
        error instanceof SceneError ? error.problems : [{ file, message: error.message.replace(`${file}: `, "") }];
      for (const problem of problems) diagnostics.add(diagnostics.has(problem.file) ? problem.file : file, problem);
      unreadable = true;
    }
  }
  if (json) printJson(entriesOf(diagnostics));
  else printProblems(diagnostics);
  return unreadable ? EXIT.badInput : diagnostics.problems.length ? EXIT.failed : EXIT.ok;
}
