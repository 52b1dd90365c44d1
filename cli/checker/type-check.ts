import { posix } from "node:path";
import ts from "typescript";
import { scriptTypes } from "../../runtime/index";
import { IGNORED_DIAGNOSTICS, importsIn, SCRIPT_COMPILER_OPTIONS } from "../../runtime/languages/typescript/index";
import type { FileReader, Problem } from "../../runtime/text/index";

/** The project's files are mounted under this virtual folder, so that the compiler can read no others. */
const PROJECT = "/project/";
const API_FILE = "/api.d.ts";

const libraryFiles = new Map<string, ts.SourceFile | undefined>();

function hostFor(read: FileReader): ts.CompilerHost {
  const disk = ts.createCompilerHost(SCRIPT_COMPILER_OPTIONS);
  const readFile = (path: string): string | undefined => {
    if (path === API_FILE) return scriptTypes();
    try {
      return path.startsWith(PROJECT) && !path.endsWith(".json") ? read(path.slice(PROJECT.length)) : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    ...disk,
    readFile,
    fileExists: (path) => readFile(path) !== undefined,
    directoryExists: undefined,
    realpath: undefined,
    getCurrentDirectory: () => PROJECT,
    getSourceFile(path, version) {
      const text = readFile(path);
      if (text !== undefined) return ts.createSourceFile(path, text, version);
      if (!libraryFiles.has(path)) libraryFiles.set(path, disk.getSourceFile(path, version));
      return libraryFiles.get(path);
    },
  };
}

/** The type errors of a script and its imports, with paths relative to the project's folder. */
export function typeErrors(file: string, read: FileReader): Problem[] {
  const program = ts.createProgram([API_FILE, PROJECT + file], SCRIPT_COMPILER_OPTIONS, hostFor(read));
  const sources = program.getSourceFiles().filter(({ fileName }) => fileName.startsWith(PROJECT));
  return sources.flatMap((source) =>
    [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]
      .filter(({ code }) => !IGNORED_DIAGNOSTICS.includes(code))
      .map(({ start = 0, messageText }) => {
        const { line, character } = source.getLineAndCharacterOfPosition(start);
        const message = ts.flattenDiagnosticMessageText(messageText, " ").replace(/ {2,}/g, " ");
        return { file: posix.relative(PROJECT, source.fileName), line: line + 1, column: character + 1, message };
      }),
  );
}

/**
 * The project files that a script imports directly, with the line of each import. Type-only imports count, and the
 * script need not compile.
 */
export function importsOf(file: string, read: FileReader): Map<string, number> {
  const host = hostFor(read);
  const imports = new Map<string, number>();
  for (const { specifier, line } of importsIn(host.readFile(PROJECT + file) ?? "")) {
    if (specifier === undefined) continue;
    // The type checker's own resolver also finds declaration files, which a chip never loads.
    const { resolvedModule } = ts.resolveModuleName(specifier, PROJECT + file, SCRIPT_COMPILER_OPTIONS, host);
    if (resolvedModule) imports.set(posix.relative(PROJECT, resolvedModule.resolvedFileName), line);
  }
  return imports;
}
