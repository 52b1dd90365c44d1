import { dirname, join } from "node:path";
import { compileScript } from "../../runtime/chip/index";
import { SceneError } from "../../runtime/index";
import { diagnoseProgram, IncludeGraph, syntaxErrorsOf } from "../../runtime/languages/e2/index";
import { parseScene } from "../../runtime/scene/index";
import {
  formatProblem,
  isE2Name,
  isSceneName,
  isScriptName,
  joinPath,
  type Language,
  type ListingReader,
  languageOf,
  MAX_SCENE_BYTES,
  MAX_SCRIPT_BYTES,
  type Problem,
} from "../../runtime/text/index";
import { Findings } from "../checker/diagnostics";
import { importsOf, typeErrors } from "../checker/type-check";
import { expandPaths, folderReader } from "../files/folder";
import { readTextFile } from "../files/text-file";
import { openFile } from "../loading/open-file";
import { benchPlace } from "../loading/script-root";
import { EXIT, type ExitCode, UsageError, withFile } from "../terminal/exit";
import { count, say } from "../terminal/output";

interface Script {
  /** From `folder`. A script that stands in a scene is `<CHIP>`. */
  readonly name: string;
  readonly source: string;
  readonly language: Language;
  readonly folder: string;
}

/** The script's folder, with `source` as the file `name`. */
function readerWith(folder: string, name: string, source: string): ListingReader {
  const disk = folderReader(folder);
  return Object.assign((path: string) => (path === name ? source : disk(path)), { list: disk.list });
}

/** TypeScript's compiler tells a file's language by its name. */
const aliasOf = ({ name, language }: Script): string =>
  isScriptName(name) && languageOf(name) === language ? name : `${name}.${language}`;

/** Each file of a script, with the files that it uses and the lines that name them. */
function filesOf(script: Script): Map<string, ReadonlyMap<string, number>> {
  const { name, source, language, folder } = script;
  const includes = new IncludeGraph(readerWith(folder, name, source));
  const usesOf = (file: string): ReadonlyMap<string, number> =>
    language === "e2"
      ? includes.follow(file, "").reached
      : importsOf(file === name ? aliasOf(script) : file, readerWith(folder, aliasOf(script), source));
  const files = new Map([[name, usesOf(name)]]);
  for (const uses of files.values())
    for (const used of uses.keys()) if (!files.has(used)) files.set(used, usesOf(used));
  return files;
}

/** The syntax error that stops a chip from loading this script, if there is one. */
async function compileErrors({ name, source, language, folder }: Script): Promise<Problem[]> {
  const read = readerWith(folder, name, source);
  const fault = await compileScript(name, source, language, read);
  if (!fault) return [];
  // A fault has all that E2's library lacks in one message. The diagnostics have each at its own line.
  const diagnostics = language === "e2" ? diagnoseProgram({ entry: name, read }) : [];
  const errors = diagnostics.flatMap(({ severity, ...problem }) => (severity === "error" ? problem : []));
  return errors.length
    ? errors
    : [{ file: fault.file, line: fault.line, column: fault.column ?? 1, message: fault.message }];
}

/** A script's syntax errors or else its type errors, in any of its files. */
async function problemsOf(script: Script, files: Iterable<string>): Promise<Problem[]> {
  const { name, source, language, folder } = script;
  const problems = await compileErrors(script);
  if (problems.length === 0 && language !== "e2") {
    const alias = aliasOf(script);
    return typeErrors(alias, readerWith(folder, alias, source)).map((problem) =>
      problem.file === alias ? { ...problem, file: name } : problem,
    );
  }
  // A compiler stops at its first error, so the other files' syntax is checked one by one.
  const read = readerWith(folder, name, source);
  for (const file of problems.length ? files : []) {
    if (file === name || problems.some((problem) => problem.file === file)) continue;
    const found =
      language === "e2"
        ? syntaxErrorsOf({ file, entry: name, read })
        : await compileErrors({ name: file, source: read(file) as string, language: languageOf(file), folder });
    for (const { line, column, message, ...at } of found)
      if (at.file === file) problems.push({ file, line, column, message });
  }
  return problems;
}

/** A script that stands in a scene has no file, so `inScene` gives the place in the scene for each of its lines. */
async function checkScript(script: Script, findings: Findings, inScene?: (message: string) => Problem): Promise<void> {
  const files = filesOf(script);
  const pathOf = (file: string): string => join(script.folder, file);
  for (const [file, uses] of files) {
    const outer = file === script.name ? inScene?.("") : undefined;
    if (!outer) findings.note(pathOf(file));
    for (const [used, line] of uses) findings.noteUse(outer?.file ?? pathOf(file), pathOf(used), outer ?? { line });
  }
  for (const problem of await problemsOf(script, files.keys())) {
    const outer = problem.file === script.name ? inScene?.(`line ${problem.line}: ${problem.message}`) : undefined;
    findings.note(outer?.file ?? pathOf(problem.file), outer ?? problem);
  }
}

function scriptAt(
  file: string,
  { folder, script }: ReturnType<typeof benchPlace>,
  language = languageOf(file),
): Script {
  return { name: script, source: withFile(file, () => readTextFile(file, MAX_SCRIPT_BYTES)), language, folder };
}

/** Loads the scene, which runs top levels but no tick, since only that shows the chips' ports. */
async function checkScene(file: string, findings: Findings): Promise<void> {
  findings.note(file);
  (await openFile(file)).sim.dispose();
  const folder = dirname(file);
  const [scene, document] = parseScene(readTextFile(file, MAX_SCENE_BYTES), file);
  const seen = new Set<string | undefined>();
  for (const [name, { script, source, language: stated }] of Object.entries(scene.chips)) {
    if (seen.has(script ?? source)) continue;
    seen.add(script ?? source);
    const language = stated ?? languageOf(script ?? "");
    if (script === undefined) {
      const inScene = (message: string): Problem => document.problem(["chips", name, "source"], message);
      await checkScript({ name: `<${name}>`, source: source as string, language, folder }, findings, inScene);
      continue;
    }
    const path = joinPath(script) as string;
    findings.noteUse(file, join(folder, path), document.locate(["chips", name, "script"]));
    await checkScript(scriptAt(join(folder, path), { folder, script: path }, language), findings);
  }
}

/** A script is checked from the scene that uses it, and an E2 file with the script whose globals it may need. */
function inOrder(files: readonly string[]): string[] {
  const reachOf = (file: string): number => {
    if (!isE2Name(file)) return 0;
    const { folder, script } = benchPlace(file);
    return new IncludeGraph(folderReader(folder)).follow(script, "").reached.size;
  };
  const ranks = new Map(files.map((file) => [file, isScriptName(file) ? -reachOf(file) : Number.MIN_SAFE_INTEGER]));
  return [...ranks].sort(([, p], [, q]) => p - q).map(([file]) => file);
}

export async function check(paths: string[], { json }: { json?: boolean }): Promise<ExitCode> {
  const files = expandPaths(paths, (name) => isSceneName(name) || (isScriptName(name) && !name.endsWith(".d.ts")));
  if (files.length === 0) throw new UsageError(`${paths.join(", ")}: there is no scene or script here`);
  const findings = new Findings();
  let unreadable = false;
  for (const file of inOrder(files)) {
    try {
      if (!isScriptName(file)) await checkScene(file, findings);
      else if (!findings.has(file)) await checkScript(scriptAt(file, benchPlace(file)), findings);
    } catch (error) {
      if (!(error instanceof SceneError || error instanceof UsageError)) throw error;
      const problems =
        error instanceof SceneError ? error.problems : [{ message: error.message.replace(`${file}: `, "") }];
      for (const problem of problems) findings.note(file, problem);
      unreadable = true;
    }
  }
  const all = findings.problems;
  if (json) {
    const entries = findings.files.map((file) => {
      const problems = findings.problemsOf(file).map(({ line, column, message }) => ({ line, column, message }));
      return { file, ok: problems.length === 0, problems };
    });
    process.stdout.write(`${JSON.stringify(entries, null, 2)}\n`);
  } else {
    for (const problem of all) say(formatProblem(problem));
    say(`${count(findings.files.length, "file")} checked, ${count(all.length, "problem")}`);
  }
  return unreadable ? EXIT.badInput : all.length ? EXIT.failed : EXIT.ok;
}
