import { dirname, join, normalize } from "node:path";
import { SceneError } from "../runtime/index";
import {
  compileScript,
  describeProblem,
  diagnoseProgram,
  type FileReader,
  IncludeMap,
  isE2Name,
  isSceneName,
  isScriptName,
  joinPath,
  type Language,
  languageOf,
  MAX_SCENE_BYTES,
  MAX_SCRIPT_BYTES,
  type Problem,
  parseScene,
} from "../runtime/tooling";
import { benchPlace } from "./bench";
import { EXIT, type ExitCode, UsageError, withFile } from "./exit";
import { expandPaths, folderReader } from "./folder";
import { openFile } from "./open-file";
import { count, say } from "./terminal";
import { readTextFile } from "./text-file";
import { typeErrors } from "./type-check";

/** Each file that was looked at, and what is wrong with it. */
class Findings {
  readonly files = new Map<string, Problem[]>();

  note(file: string, problem?: Omit<Problem, "file">): void {
    const problems = this.files.get(normalize(file)) ?? [];
    this.files.set(normalize(file), problems);
    const found = problem && { line: 1, column: 1, ...problem, file };
    if (found && !problems.some((known) => describeProblem(known) === describeProblem(found))) problems.push(found);
  }
}

/** A script's first syntax error or else its type errors, and the files that it is made of. */
async function examine(
  file: string,
  source: string,
  language: Language,
  folder: string,
): Promise<[Problem[], string[]]> {
  const disk = folderReader(folder);
  const imports: string[] = [];
  const fault = await compileScript(file, source, language, (path) => {
    const text = disk(path);
    if (text !== undefined) imports.push(path);
    return text;
  });
  if (fault && language === "e2") {
    // A fault has all that the library lacks in one message. This has each at its own line.
    const errors = diagnoseProgram({
      entry: file,
      read: Object.assign((path: string) => (path === file ? source : disk(path)), { list: disk.list }),
    }).flatMap(({ severity, ...problem }) => (severity === "error" ? problem : []));
    if (errors.length) return [errors, imports];
  }
  if (fault)
    return [[{ file: fault.file, line: fault.line, column: fault.column ?? 1, message: fault.message }], imports];
  if (language === "e2") return [[], imports];
  // The compiler tells a file's language by its name.
  const alias = isScriptName(file) && languageOf(file) === language ? file : `${file}.${language}`;
  const read: FileReader = (path) => (path === alias ? source : disk(path));
  return [typeErrors(alias, read).map((problem) => (problem.file === alias ? { ...problem, file } : problem)), imports];
}

async function checkScript(
  file: string,
  findings: Findings,
  { folder, script: name }: ReturnType<typeof benchPlace>,
  language = languageOf(file),
): Promise<void> {
  const source = withFile(file, () => readTextFile(file, MAX_SCRIPT_BYTES));
  const [problems, imports] = await examine(name, source, language, folder);
  for (const path of [name, ...imports]) findings.note(join(folder, path));
  for (const problem of problems) findings.note(join(folder, problem.file), problem);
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
    if (script !== undefined) {
      const path = joinPath(script) as string;
      await checkScript(join(folder, path), findings, { folder, script: path }, language);
      continue;
    }
    for (const problem of (await examine(`<${name}>`, source as string, language, folder))[0]) {
      if (problem.file !== `<${name}>`) findings.note(join(folder, problem.file), problem);
      else findings.note(file, document.problem(["chips", name, "source"], `line ${problem.line}: ${problem.message}`));
    }
  }
}

/** A script is checked from the scene that uses it, and an E2 file with the script whose globals it may need. */
function inOrder(files: readonly string[]): string[] {
  const reachOf = (file: string): number => {
    if (!isE2Name(file)) return 0;
    const { folder, script } = benchPlace(file);
    return new IncludeMap(folderReader(folder)).follow(script, "").reached.size;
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
      else if (!findings.files.has(normalize(file))) await checkScript(file, findings, benchPlace(file));
    } catch (error) {
      if (!(error instanceof SceneError || error instanceof UsageError)) throw error;
      const problems =
        error instanceof SceneError ? error.problems : [{ message: error.message.replace(`${file}: `, "") }];
      for (const problem of problems) findings.note(file, problem);
      unreadable = true;
    }
  }
  const all = [...findings.files.values()].flat();
  if (json) {
    const entries = Array.from(findings.files, ([file, problems]) => ({
      file,
      ok: problems.length === 0,
      problems: problems.map(({ line, column, message }) => ({ line, column, message })),
    }));
    process.stdout.write(`${JSON.stringify(entries, null, 2)}\n`);
  } else {
    for (const problem of all) say(describeProblem(problem));
    say(`${count(findings.files.size, "file")} checked, ${count(all.length, "problem")}`);
  }
  return unreadable ? EXIT.badInput : all.length ? EXIT.failed : EXIT.ok;
}
