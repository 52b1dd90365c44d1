import { join } from "node:path";
import { compileScript } from "../../runtime/chip/index";
import { diagnoseWithNotes, IncludeGraph } from "../../runtime/languages/e2/index";
import { isScriptName, type Language, type ListingReader, languageOf, type Problem } from "../../runtime/text/index";
import { folderReader } from "../files/folder";
import { readScriptFile } from "../files/input-files";
import type { scriptRootOf } from "../loading/script-root";
import type { Advisory, Diagnostics } from "./diagnostics";
import { importsOf, typeErrors } from "./type-check";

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
export async function checkScript(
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

export function scriptAt(
  file: string,
  { folder, script }: ReturnType<typeof scriptRootOf>,
  language = languageOf(file),
): Script {
  return { name: script, source: readScriptFile(file), language, folder };
}
