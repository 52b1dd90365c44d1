import { quote } from "../../../text/suggestions";
import type { TypedName } from "../syntax/ast";
import type { ResolvedFile } from "../syntax/includes";
import { compileError, type Location } from "../syntax/location";
import { Library } from "./linker";
import { FunctionState, Scope, type Variable } from "./scope";
import { isType } from "./types";
import { literal, type StaticType, UNKNOWN, type Value } from "./value";

export interface UserFunction {
  readonly name: string;
  readonly receiver: StaticType | undefined;
  /** The types of the fixed parameters. */
  readonly parameters: readonly StaticType[];
  /** The type of the variadic parameter, if there is one. */
  readonly variadic: "array" | "table" | undefined;
  returns: StaticType | undefined;
  /** The generated variable that holds the function's latest definition. */
  readonly code: string;
}

/**
 * The compiler's state for one script and its includes. Every generated name contains a `$`, so none can collide with a
 * name in the library or the script API.
 */
export class CompilationUnit {
  readonly library = Library.shared;
  readonly globals = new Scope(new FunctionState());
  /** Every global, including those that a later `local` shadows. */
  readonly allGlobals: (Variable & { name: string })[] = [];
  readonly functions = new Map<string, UserFunction[]>();
  /**
   * Top-level code that precedes the script's body. A function entry is evaluated once all user functions are known.
   */
  readonly hoisted: (string | (() => string))[] = [];
  /** The generated handler functions, by event and then by file. */
  readonly handlers = new Map<string, Map<string, string>>();
  /** The generated function that runs each included file. */
  readonly included = new Map<string, string>();
  /** The generated dispatcher for each signature of a call by name. */
  readonly dispatchers = new Map<string, string>();
  /** The library declarations that the generated code refers to. */
  readonly used = new Set<string>();
  /** The functions, types and constants that the library does not have, with the locations that use each. */
  readonly missing = new Map<string, Location[]>();
  /** The source locations that the location markers refer to, by index. */
  readonly locations: Location[] = [];
  readonly strict: boolean;
  /** The variables to which the delta operator `$` is applied. */
  readonly deltas: ReadonlySet<string>;
  /** Counts the calls of user code, which can mutate a vector in place. */
  userCallCount = 0;
  #serial = 0;

  constructor(
    readonly files: ReadonlyMap<string, ResolvedFile>,
    readonly charge: (fuel: number) => void,
  ) {
    this.strict = [...files.values()].some(({ directives }) => directives.strict);
    this.deltas = new Set([...files.values()].flatMap(({ deltas }) => [...deltas]));
  }

  serial(): number {
    return ++this.#serial;
  }

  uniqueName(name: string): string {
    return `${name}$${this.serial()}`;
  }

  /** Marks a library declaration for linking, and returns its name. */
  use(declaration: string): string {
    this.used.add(declaration);
    return declaration;
  }

  /** Generates code that raises an error at run time. */
  raise(message: string): string {
    return `${this.use("raise")}(${literal(message)})`;
  }

  /**
   * Starts an output line that maps to a source location. String literals never contain a raw line break, so none can
   * imitate this marker.
   */
  locationMarker(at: Location): string {
    return `\n@${this.locations.push(at) - 1} `;
  }

  recordMissing(description: string, at: Location): Value {
    const locations = this.missing.get(description) ?? [];
    locations.push(at);
    this.missing.set(description, locations);
    return UNKNOWN;
  }

  resolveType(name: string, at: Location): StaticType {
    if (name === "void") compileError(at, "The type void is allowed only as a return type");
    return isType(name) ? name : this.recordMissing(`the type ${quote(name)}`, at).type;
  }

  resolveReturnType(name: string | undefined, at: Location): StaticType | undefined {
    return name === undefined || name === "void" ? undefined : this.resolveType(name, at);
  }

  declare(scope: Scope, { name, type }: Omit<TypedName<StaticType>, "at">, isConstant = false): Variable {
    const isGlobal = scope === this.globals;
    const old = scope.variables.get(name);
    const code = isGlobal && old?.type === type ? old.code : this.uniqueName(name);
    const variable = { type, code, isConstant, isGlobal };
    scope.variables.set(name, variable);
    if (isGlobal && code !== old?.code) this.allGlobals.push({ ...variable, name });
    return variable;
  }

  /** Generates an assignment. If the script applies the delta operator to the variable, the old value is saved too. */
  assignment(name: string, { code, isGlobal }: Variable, value: string): string {
    return isGlobal && this.deltas.has(name)
      ? `{const $new=${value};${code}$old=${code};${code}=$new}`
      : `${code}=${value};`;
  }
}
