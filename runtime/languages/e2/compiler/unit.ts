import { quote } from "../../../text/suggestions";
import type { Expression, TypedName } from "../syntax/ast";
import type { ResolvedFile } from "../syntax/includes";
import { compileError, type Location } from "../syntax/location";
import type { Library } from "./linker";
import type { CheckObserver, ErrorDetails } from "./observer";
import { FunctionState, Scope, type Variable } from "./scope";
import type { Definition } from "./types";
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

export interface Declaration extends TypedName<StaticType> {
  /** The receiver is a method's `This`, which is not written among the parameters. */
  readonly role?: "parameter" | "receiver";
  readonly initializer?: Expression;
}

/** The fuel charged for each character of a game's declaration that is copied into the generated code. */
const DECLARATION_FUEL = 5;

/**
 * The compiler's state for one script and its includes. Every generated name contains a `$`, so none can collide with a
 * name in the library or the script API.
 */
export class CompilationUnit {
  readonly globals = new Scope(new FunctionState());
  /** Every global, including those that a later `local` shadows. */
  readonly allGlobals: (Variable & { name: string })[] = [];
  /** Every variable, by its name in the generated code. */
  readonly variables = new Map<string, { readonly name: string; readonly type: StaticType }>();
  readonly functions = new Map<string, UserFunction[]>();
  /**
   * Top-level code that precedes the script's body. A function entry is evaluated once all user functions are known.
   */
  readonly hoisted: (string | (() => string))[] = [];
  /** The generated handler functions, by event and then by file. */
  readonly handlers = new Map<string, Map<string, string>>();
  /** The location of the first block for each event. */
  readonly eventLocations = new Map<string, Location>();
  /** For each function of the game's API that the script calls, the generated constant and its declaration. */
  readonly apiFunctions = new Map<Definition, { name: string; code: string }>();
  /** The first call of each function or method of the game's API, by the game's name for it. */
  readonly apiCalls = new Map<string, Location>();
  /** The generated function that runs each included file. */
  readonly included = new Map<string, string>();
  /** The generated dispatcher for each signature of a call by name. */
  readonly dispatchers = new Map<string, string>();
  /** The library declarations that the generated code refers to. */
  readonly used = new Set<string>();
  /** The functions, types and constants that the library does not have, with the first use of each. */
  readonly missing = new Map<string, Location>();
  /** The source locations that the location markers refer to, by index. */
  readonly locations: Location[] = [];
  /** The constant that stands for each param's number in the script. */
  readonly paramValues = new Map<Expression, Value>();
  readonly strict: boolean;
  /** The variables to which the delta operator `$` is applied. */
  readonly deltas: ReadonlySet<string>;
  /** Counts the calls of user code, which can mutate a vector in place. */
  userCallCount = 0;
  #serial = 0;

  constructor(
    readonly files: ReadonlyMap<string, ResolvedFile>,
    readonly library: Library,
    readonly charge: (fuel: number) => void,
    readonly observer?: CheckObserver,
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

  /** Links one overload, and returns the name to call. */
  link(definition: Definition): string {
    const declaration = this.use(definition.declaration);
    if (!definition.api) return declaration;
    const known = this.apiFunctions.get(definition);
    if (known) return known.name;
    const name = this.uniqueName(definition.name);
    const code = `\nconst ${name}=${declaration}(${this.apiLiteral(definition.api.callee)});`;
    this.apiFunctions.set(definition, { name, code });
    return name;
  }

  /** Like `literal`, for a part of the game's API, whose size does not depend on the script's. */
  apiLiteral(data: object): string {
    const code = literal(data);
    this.charge(code.length * DECLARATION_FUEL);
    return code;
  }

  /** The word that a script writes for a type. */
  spell(type: string | undefined): string {
    return this.library.api.spell(type ?? "void");
  }

  /** Throws, unless there is an observer. Then the result stands for the faulty expression. */
  error(at: Location, message: string, details?: ErrorDetails): Value {
    if (!this.observer) compileError(at, `${message} ${details?.hint?.() ?? ""}`.trim());
    this.observer.error(at, message, details);
    return UNKNOWN;
  }

  /** Returns whether the types match. */
  expectType(actual: StaticType | undefined, expected: StaticType | undefined, what: string, at: Location): boolean {
    if (actual === expected || actual === "unknown" || expected === "unknown") return true;
    this.error(at, `${what} must have the type ${this.spell(expected)}, not ${this.spell(actual)}`);
    return false;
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

  recordMissing(description: string, at: Location, details?: ErrorDetails): Value {
    this.observer?.missing(description, at, details);
    if (!this.missing.has(description)) this.missing.set(description, at);
    return UNKNOWN;
  }

  resolveType(name: string, at: Location): StaticType {
    if (name === "void") return this.error(at, "The type void is allowed only as a return type").type;
    return this.library.api.typeNamed(name) ?? this.recordMissing(`the type ${quote(name)}`, at).type;
  }

  resolveReturnType(name: string | undefined, at: Location): StaticType | undefined {
    return name === undefined || name === "void" ? undefined : this.resolveType(name, at);
  }

  declare(scope: Scope, declaration: Declaration, isConstant = false): Variable {
    const { name, type } = declaration;
    const isGlobal = scope === this.globals;
    const old = scope.variables.get(name);
    const code = isGlobal && old?.type === type ? old.code : this.uniqueName(name);
    const variable = { type, code, isConstant, isGlobal };
    // A declaration whose name is missing has a syntax error.
    if (name === "") return variable;
    this.variables.set(code, { name, type });
    scope.variables.set(name, variable);
    if (isGlobal && code !== old?.code) this.allGlobals.push({ ...variable, name });
    this.observer?.declare(variable, declaration, scope);
    return variable;
  }

  /** Whether any of the script's files names the variable in this directive. */
  isListedIn(directive: "inputs" | "outputs" | "persist", name: string): boolean {
    return [...this.files.values()].some(({ directives }) => directives[directive].has(name));
  }

  isPort(name: string): boolean {
    return this.isListedIn("inputs", name) || this.isListedIn("outputs", name);
  }

  /**
   * Generates an assignment. If the script applies the delta operator to the variable, the old value is saved too. An
   * array or a table that is an output is marked for sending.
   */
  assignment(name: string, { code, type, isGlobal }: Variable, value: string): string {
    const isCollection = isGlobal && (type === "array" || type === "table");
    if (isCollection && this.isListedIn("outputs", name))
      return `{${code}=${value};${this.use("assignedOutputs")}.add(${literal(name)})}`;
    return isGlobal && this.deltas.has(name)
      ? `{const $new=${value};${code}$old=${code};${code}=$new}`
      : `${code}=${value};`;
  }
}
