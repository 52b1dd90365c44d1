import { openProgram } from "../chip/open-program";
import type { ChipSettings } from "../chip/settings";
import { compileE2 } from "../languages/e2/compiler/compile";
import type { CompilationUnit } from "../languages/e2/compiler/unit";
import { type CompiledWatch, WatchCompiler } from "../languages/e2/compiler/watch";
import type { Program } from "../languages/program";
import { stripTypes } from "../languages/typescript/transpile";
import type { ApiSchema } from "../protocol/index";
import { FaultError } from "../sandbox/fault";
import { createFileReader, languageOf } from "../text/files";
import type { DebugSandbox } from "./debug-sandbox";
import { type IndexedFunction, LineIndex } from "./line-index";

/** A variable as the script's author knows it. Only an E2 variable has a static type. */
export interface SourceVariable {
  readonly name: string;
  readonly type?: string;
}

/** A name that a script can write. QuickJS's own variables have names such as `<ret>` and `new.target`. */
export const IDENTIFIER = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
const isIdentifier = (name: string): boolean => name.match(IDENTIFIER)?.[0] === name && name !== "arguments";

const TRANSPILE_FUEL = 10_000_000;
const MAX_CACHED_WATCHES = 256;

function withoutTypes(code: string): string {
  let left = TRANSPILE_FUEL;
  return stripTypes("watch", code, (fuel) => {
    left -= fuel;
    if (left < 0) throw new FaultError("fuel", "The expression is too complex");
  });
}

/** The debug information of one version of a script: its lines, the names of its variables, and its language. */
export class ScriptSymbols {
  readonly isE2: boolean;
  readonly compiles: boolean;
  readonly #index: LineIndex;
  readonly #watches = new Map<string, CompiledWatch>();
  #e2: { readonly unit: CompilationUnit; readonly compiler: WatchCompiler } | undefined;

  constructor(
    private readonly program: Program,
    private readonly settings: ChipSettings & { readonly api: ApiSchema },
    scratch: DebugSandbox,
  ) {
    this.isE2 = settings.language === "e2";
    this.#index = new LineIndex(scratch);
    this.compiles = this.#indexFrom(program.entry);
  }

  /** Undefined for E2's library, and for code from `eval`. */
  functionAt(module: string, key: string): IndexedFunction | undefined {
    this.#includeModule(module);
    return this.#index.functionAt(module, key);
  }

  /** The first line with code at or after `line`. */
  lineWithCode(file: string, line: number): number | undefined {
    this.#includeModule(file);
    return this.#index.lineWithCode(file, line);
  }

  functionName(generated: string): string {
    if (!this.isE2) return generated === "<eval>" ? "(top level)" : generated || "(anonymous)";
    const name = /^(\w+)\$/.exec(generated)?.[1];
    if (generated === "main" || name === "include") return "(top level)";
    return name ?? "(anonymous)";
  }

  /** Undefined for a variable that a compiler has generated. */
  variable(generated: string): SourceVariable | undefined {
    if (this.isE2) return this.#compiledE2.unit.variables.get(generated);
    return isIdentifier(generated) ? { name: generated } : undefined;
  }

  /** The scope in which the debugger lists a module's variable. E2's ports and persisted values are variables too. */
  scopeOfGlobal(name: string): "Globals" | "Persist" | "Ports" {
    if (!this.isE2) return "Globals";
    const { unit } = this.#compiledE2;
    if (unit.isPort(name)) return "Ports";
    return unit.isListedIn("persist", name) ? "Persist" : "Globals";
  }

  /** `visible` has the generated names of the variables in scope, the outermost first. Throws `FaultError`. */
  compileWatch(expression: string, visible: readonly string[], asCondition: boolean): CompiledWatch {
    const key = JSON.stringify([expression, asCondition, this.isE2 && visible]);
    const watch =
      this.#watches.get(key) ??
      (this.isE2
        ? this.#compiledE2.compiler.compile(expression, visible, asCondition)
        : { body: `return ${asCondition ? "!!" : ""}${withoutTypes(`(${expression}\n)`)}`, type: "" });
    if (this.#watches.size === MAX_CACHED_WATCHES) this.#watches.clear();
    this.#watches.set(key, watch);
    return watch;
  }

  get #files(): ReturnType<typeof createFileReader> {
    return createFileReader(Object.fromEntries(this.program.sources));
  }

  get #compiledE2(): { readonly unit: CompilationUnit; readonly compiler: WatchCompiler } {
    if (this.#e2) return this.#e2;
    const { entry, sources } = this.program;
    const { mount, api } = this.settings;
    const { unit } = compileE2(entry, sources.get(entry) as string, { read: this.#files, mount, api });
    this.#e2 = { unit, compiler: new WatchCompiler(unit) };
    return this.#e2;
  }

  /** Compiling the entry does not reach a module that only `import()` loads. */
  #includeModule(file: string): void {
    if (!this.isE2 && this.compiles && this.program.sources.has(file) && !this.#index.hasModule(file))
      this.#indexFrom(file);
  }

  #indexFrom(file: string): boolean {
    const { settings, program } = this;
    const language = file === program.entry ? settings.language : (languageOf(file) ?? "js");
    return this.#index.add(
      openProgram({ ...settings, file, language }, program.sources.get(file) as string, this.#files),
    );
  }
}

const MAX_CACHED_SCRIPTS = 64;

/** Each repetition of a top level creates a new `Program`, so the symbols are also kept by the script's text. */
export class SymbolCache {
  readonly #byProgram = new WeakMap<Program, ScriptSymbols>();
  readonly #byText = new Map<string, ScriptSymbols>();

  constructor(
    private readonly scratch: DebugSandbox,
    private readonly api: ApiSchema,
  ) {}

  /** The program must have been compiled, so that it has read its files. */
  of(program: Program, settings: ChipSettings): ScriptSymbols {
    const known = this.#byProgram.get(program);
    if (known) return known;
    const { language, mount } = settings;
    const key = JSON.stringify([language, language === "e2" && mount, ...program.sources]);
    const symbols = this.#byText.get(key) ?? new ScriptSymbols(program, { ...settings, api: this.api }, this.scratch);
    if (this.#byText.size === MAX_CACHED_SCRIPTS) this.#byText.clear();
    this.#byText.set(key, symbols);
    this.#byProgram.set(program, symbols);
    return symbols;
  }
}
