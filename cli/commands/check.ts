import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { compileScript } from "../../runtime/chip/index";
import { SceneError } from "../../runtime/index";
import { diagnoseWithNotes, IncludeGraph } from "../../runtime/languages/e2/index";
import { expandScene, parseScene, visualFileProblems } from "../../runtime/scene/index";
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
import { type Advisory, Diagnostics } from "../checker/diagnostics";
import { importsOf, typeErrors } from "../checker/type-check";
import { expandPaths, folderReader } from "../files/folder";
import { readTextFile } from "../files/text-file";
import { openFile } from "../loading/open-file";
import { prefabFilesAmong, prefabPathsOf } from "../loading/prefab-files";
import { scriptRootOf } from "../loading/script-root";
import { variationsFor } from "../loading/variations";
import { EXIT, type ExitCode, UsageError, withFileErrors } from "../terminal/exit";
import { count, print } from "../terminal/output";

interface Script {
  /** The path from `folder`, or `<CHIP>` for a script that is inline in a scene. */
  readonly name: string;
  readonly source: string;
  readonly language: Language;
  readonly folder: string;
}

interface Finding extends Problem {
  /** An error has none. */
  readonly advisory?: Advisory;
}

/** Reads from `folder`, but returns `source` for the file `name`. */
function overlayReader(folder: string, name: string, source: string): ListingReader {
  const disk = folderReader(folder);
  return Object.assign((path: string) => (path === name ? source : disk(path)), { list: disk.list });
}

/** TypeScript infers a file's language from its extension, so this adds one where needed. */
const typeCheckName = ({ name, language }: Script): string =>
  isScriptName(name) && languageOf(name) === language ? name : `${name}.${language}`;

/** Maps each file of a script to its dependencies, with the line that refers to each. */
function dependencyGraph(script: Script): Map<string, ReadonlyMap<string, number>> {
  const { name, source, language, folder } = script;
  const includes = new IncludeGraph(overlayReader(folder, name, source));
  const dependenciesOf = (file: string): ReadonlyMap<string, number> =>
    language === "e2"
      ? includes.follow(file, "").reached
      : importsOf(file === name ? typeCheckName(script) : file, overlayReader(folder, typeCheckName(script), source));
  const files = new Map([[name, dependenciesOf(name)]]);
  for (const dependencies of files.values())
    for (const dependency of dependencies.keys())
      if (!files.has(dependency)) files.set(dependency, dependenciesOf(dependency));
  return files;
}

/** The syntax error that stops a chip from loading this script, if there is one. */
async function compileErrors({ name, source, language, folder }: Script): Promise<Problem[]> {
  const fault = await compileScript(name, source, language, overlayReader(folder, name, source));
  return fault ? [{ file: fault.file, line: fault.line, column: fault.column ?? 1, message: fault.message }] : [];
}

/** All errors, warnings and notes. A script without errors is also compiled, since its code may exceed a quota. */
async function e2ProblemsOf(script: Script): Promise<Finding[]> {
  const { name, source, folder } = script;
  const { diagnostics, notes } = diagnoseWithNotes({ entry: name, read: overlayReader(folder, name, source) });
  const found: Finding[] = [
    ...diagnostics.map(({ file, start, severity, message }) => ({
      file,
      ...start,
      message,
      advisory: severity === "error" ? undefined : severity,
    })),
    ...notes.map(({ file, line, column, message }) => ({ file, line, column, message, advisory: "note" as const })),
  ];
  return found.every(({ advisory }) => advisory) ? [...(await compileErrors(script)), ...found] : found;
}

/** The syntax errors in a module's files or, if there are none, the type errors. */
async function moduleProblemsOf(script: Script, files: Iterable<string>): Promise<Finding[]> {
  const { name, source, folder } = script;
  const problems = await compileErrors(script);
  if (problems.length === 0) {
    const alias = typeCheckName(script);
    return typeErrors(alias, overlayReader(folder, alias, source)).map((problem) =>
      problem.file === alias ? { ...problem, file: name } : problem,
    );
  }
  // A compiler stops at its first error, so the other files' syntax is checked one by one.
  const read = overlayReader(folder, name, source);
  for (const file of files) {
    if (file === name || problems.some((problem) => problem.file === file)) continue;
    const found = await compileErrors({ name: file, source: read(file) as string, language: languageOf(file), folder });
    for (const { line, column, message, ...at } of found)
      if (at.file === file) problems.push({ file, line, column, message });
  }
  return problems;
}

/** An inline script has no file, so `inScene` locates its problems in the scene. */
async function checkScript(
  script: Script,
  diagnostics: Diagnostics,
  inScene?: (message: string) => Problem,
): Promise<void> {
  const files = dependencyGraph(script);
  const pathOf = (file: string): string => join(script.folder, file);
  for (const [file, dependencies] of files) {
    const inSceneProblem = file === script.name ? inScene?.("") : undefined;
    if (!inSceneProblem) diagnostics.add(pathOf(file));
    for (const [dependency, line] of dependencies)
      diagnostics.addDependency(inSceneProblem?.file ?? pathOf(file), pathOf(dependency), inSceneProblem ?? { line });
  }
  const found = await (script.language === "e2" ? e2ProblemsOf(script) : moduleProblemsOf(script, files.keys()));
  for (const { advisory, ...problem } of found) {
    const inSceneProblem =
      problem.file === script.name ? inScene?.(`line ${problem.line}: ${problem.message}`) : undefined;
    const file = inSceneProblem?.file ?? pathOf(problem.file);
    if (advisory) diagnostics.addAdvisory(advisory, file, inSceneProblem ?? problem);
    else diagnostics.add(file, inSceneProblem ?? problem);
  }
}

function scriptAt(
  file: string,
  { folder, script }: ReturnType<typeof scriptRootOf>,
  language = languageOf(file),
): Script {
  return { name: script, source: withFileErrors(file, () => readTextFile(file, MAX_SCRIPT_BYTES)), language, folder };
}

/** Loads the scene, because a chip's ports are known only after its top-level code has run. No tick is simulated. */
async function checkScene(file: string, diagnostics: Diagnostics): Promise<void> {
  diagnostics.add(file);
  for (const prefab of prefabPathsOf(file).filter((path) => existsSync(path))) {
    diagnostics.add(prefab);
    diagnostics.addDependency(file, prefab, {});
  }
  (await openFile(file)).sim.dispose();
  // The first variation has every varied setting, so it shows a misspelt one.
  const [variation] = variationsFor(file, {});
  if (variation?.label) (await openFile(file, { scene: variation.text })).sim.dispose();
  const folder = dirname(file);
  const { contents } = expandScene(...parseScene(readTextFile(file, MAX_SCENE_BYTES), file), folderReader(folder));
  for (const problem of visualFileProblems(contents, folderReader(folder))) diagnostics.add(problem.file, problem);
  const seen = new Set<string>();
  for (const { name, entry, location, folder: inlineFolder = "" } of contents.chips) {
    const { script, source, language: declaredLanguage } = entry;
    const key = script ?? inlineFolder + source;
    if (seen.has(key)) continue;
    seen.add(key);
    const language = declaredLanguage ?? languageOf(script ?? "");
    if (script === undefined) {
      const inScene = (message: string): Problem => location.child("source").problem(message);
      // The type checker would take a "/" in the chip's name for a folder.
      const inlineName = `${inlineFolder}<${name.replaceAll("/", "_")}>`;
      await checkScript({ name: inlineName, source: source as string, language, folder }, diagnostics, inScene);
      continue;
    }
    const path = joinPath(script) as string;
    const position = location.child("script").position();
    diagnostics.addDependency(position.file, join(folder, path), position);
    await checkScript(scriptAt(join(folder, path), { folder, script: path }, language), diagnostics);
  }
}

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

export async function check(paths: string[], { json }: { json?: boolean }): Promise<ExitCode> {
  const files = expandPaths(paths, (name) => isSceneName(name) || (isScriptName(name) && !name.endsWith(".d.ts")));
  if (files.length === 0) throw new UsageError(`${paths.join(", ")}: there is no scene or script here`);
  const diagnostics = new Diagnostics();
  let unreadable = false;
  // A prefab's file is checked as a part of the scene that uses it.
  const prefabs = prefabFilesAmong(files, paths);
  for (const file of inCheckOrder(files.filter((each) => !prefabs.has(each)))) {
    try {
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
  const all = diagnostics.problems;
  if (json) {
    const withoutFile = ({ line, column, message }: Problem): object => ({ line, column, message });
    const entries = diagnostics.files.map((file) => {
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
    process.stdout.write(`${JSON.stringify(entries, null, 2)}\n`);
  } else {
    for (const problem of all) print(formatProblem(problem));
    const totals = [count(all.length, "problem")];
    for (const kind of ["warning", "note"] as const) {
      const found = diagnostics.files.flatMap((file) => diagnostics.advisoriesOf(kind, file));
      for (const each of found) print(formatProblem({ ...each, message: `${kind}: ${each.message}` }));
      if (found.length) totals.push(count(found.length, kind));
    }
    print(`${count(diagnostics.files.length, "file")} checked, ${totals.join(", ")}`);
  }
  return unreadable ? EXIT.badInput : all.length ? EXIT.failed : EXIT.ok;
}
