import type { ApiSchema } from "../../../protocol/index";
import { FaultError, isStackOverflow } from "../../../sandbox/fault";
import type { FileReader } from "../../../text/files";
import { DEFAULT_LOAD_FUEL, DEFAULT_MAX_SIZE } from "../../limits";
import { compileMain, isDefined } from "../compiler/compile";
import { Library } from "../compiler/linker";
import { CompilationUnit } from "../compiler/unit";
import { MAX_ERRORS, SourceFile } from "../recovery/source-file";
import { parseProgram, type ResolvedFile } from "../syntax/includes";
import { compileError, type Location, type Warning } from "../syntax/location";
import type { Bindings } from "./bindings";
import { Recorder } from "./recorder";

/** A script. Paths are relative to the folder from which its includes resolve. */
export interface Script {
  readonly entry: string;
  readonly read: FileReader;
  /** The game's API, if the script runs in a game that has one. */
  readonly api?: ApiSchema;
}

/** The result of running the compiler's parser and checker on a script and its includes, with error recovery. */
export class Analysis {
  readonly entry: string;
  readonly library: Library;
  /** Each file comes before the files that it includes. */
  readonly sources = new Map<string, SourceFile>();
  readonly includeErrors: Warning[] = [];
  /** The error that ended the analysis early, if the script exceeds a limit. */
  fatalError: Warning | undefined;
  /** The names that appear in code with a syntax error. */
  readonly doubtfulNames: ReadonlySet<string>;
  readonly unit: CompilationUnit;
  readonly records: Recorder;

  constructor({ entry, read, api }: Script) {
    this.entry = entry;
    const library = Library.withApi(api);
    this.library = library;
    const files = this.#withinLimits(() => this.#parse(read)) ?? new Map<string, ResolvedFile>();
    const variables = [...files.values()].flatMap(({ directives }) => directives.variables);
    this.doubtfulNames = new Set([...this.sources.values()].flatMap(({ doubtfulNames }) => [...doubtfulNames.keys()]));
    this.records = new Recorder(this.sources, variables, this.doubtfulNames, (name) => library.has(name));
    let fuel = DEFAULT_LOAD_FUEL;
    const charge = (cost: number): void => {
      fuel -= cost;
      if (fuel < 0) throw new FaultError("fuel", "Compiling this script takes more fuel than a chip's load quota");
    };
    this.unit = new CompilationUnit(files, library, charge, this.records);
    if (!this.fatalError) this.#withinLimits(() => compileMain(this.unit, entry));
    if (this.fatalError) return;
    // A chip does not compile unreachable code, so a limit that only such code exceeds is no error.
    this.#withinLimits(() => this.records.checkUnreachable());
    this.fatalError = undefined;
  }

  get bindings(): Bindings {
    return this.records.bindings;
  }

  /** Whether the checker meets `p` before `q`. An included file is checked at its first `#include`. */
  comesBefore(p: Location, q: Location): boolean {
    const [first, second] = p.file === q.file ? [[p], [q]] : [this.#includeChain(p), this.#includeChain(q)];
    for (const [i, { line, column }] of first.slice(0, second.length).entries()) {
      const order = line - second[i].line || column - second[i].column;
      if (order !== 0) return order < 0;
    }
    return false;
  }

  /** The `#include` lines that lead from the entry file to a location, and then the location. */
  #includeChain(at: Location): Location[] {
    const includer = this.records.includedAt.get(at.file);
    return includer ? [...this.#includeChain(includer), at] : [at];
  }

  #parse(read: FileReader): Map<string, ResolvedFile> {
    return parseProgram(this.entry, read(this.entry) ?? "", {
      read,
      isDefined: (signature) => isDefined(this.library, signature),
      maxSize: DEFAULT_MAX_SIZE,
      parse: (file, text, answer) => {
        const source = new SourceFile(file, text);
        this.sources.set(file, source);
        return source.parse(answer);
      },
      onError: (at, message) => {
        if (this.includeErrors.length >= MAX_ERRORS) compileError(at, message);
        this.includeErrors.push({ at, message });
      },
    });
  }

  #withinLimits<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      const start = { file: this.entry, line: 1, column: 1 };
      if (error instanceof FaultError)
        this.fatalError = { at: { ...start, ...error.location }, message: error.message };
      else if (isStackOverflow(error))
        this.fatalError = { at: start, message: "The script is nested too deeply to check" };
      else throw error;
      return undefined;
    }
  }
}
