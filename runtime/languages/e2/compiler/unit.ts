import { quote } from "../../../text/suggestions";
import type { LinkedFile } from "../syntax/includes";
import { type Place, refuse } from "../syntax/location";
import type { Declared } from "../syntax/tree";
import { Library } from "./linker";
import { Frame, Scope, type Variable } from "./scope";
import { isType } from "./types";
import { type Found, literal, UNKNOWN, type Value } from "./value";

export interface UserFunction {
  readonly name: string;
  readonly receiver: Found | undefined;
  /** Without a variadic one. */
  readonly parameters: readonly Found[];
  /** The type of that. */
  readonly variadic: "array" | "table" | undefined;
  returns: Found | undefined;
  /** The variable that holds its latest definition. */
  readonly code: string;
}

/**
 * All that is known of one script and its includes. Each name in the output has a `$`, which no name of the
 * library or of the script API has.
 */
export class Unit {
  readonly library = Library.shared;
  readonly globals = new Scope(new Frame());
  /** Also those that a later `local` has hidden. */
  readonly allGlobals: (Variable & { name: string })[] = [];
  readonly functions = new Map<string, UserFunction[]>();
  /** The top-level code that stands before the script's own. Some of it must wait until all functions are known. */
  readonly hoisted: (string | (() => string))[] = [];
  /** For each event, its handler in each file. */
  readonly handlers = new Map<string, Map<string, string>>();
  /** For each included file, the function that runs it. */
  readonly included = new Map<string, string>();
  /** For each kind of call by name, the function that makes it. */
  readonly dispatchers = new Map<string, string>();
  readonly used = new Set<string>();
  /** What the library lacks, and each place where it is wanted. */
  readonly missing = new Map<string, Place[]>();
  readonly places: Place[] = [];
  readonly strict: boolean;
  /** The variables that `$` is used on. */
  readonly deltas: ReadonlySet<string>;
  /** Counts the calls that run the script's own code, which can change a vector in place. */
  userCalls = 0;
  #serial = 0;

  constructor(
    readonly files: ReadonlyMap<string, LinkedFile>,
    readonly charge: (fuel: number) => void,
  ) {
    this.strict = [...files.values()].some(({ directives }) => directives.strict);
    this.deltas = new Set([...files.values()].flatMap(({ deltas }) => [...deltas]));
  }

  serial(): number {
    return ++this.#serial;
  }

  fresh(name: string): string {
    return `${name}$${this.serial()}`;
  }

  use(piece: string): string {
    this.used.add(piece);
    return piece;
  }

  raise(message: string): string {
    return `${this.use("raise")}(${literal(message)})`;
  }

  /** Starts a line of the output that stands for a place. No literal holds a line end, so none can look like this. */
  mark(at: Place): string {
    return `\n@${this.places.push(at) - 1} `;
  }

  lack(what: string, at: Place): Value {
    const places = this.missing.get(what) ?? [];
    places.push(at);
    this.missing.set(what, places);
    return UNKNOWN;
  }

  typeNamed(name: string, at: Place): Found {
    if (name === "void") refuse(at, "Nothing can have the type void");
    return isType(name) ? name : this.lack(`the type ${quote(name)}`, at).type;
  }

  returnTypeNamed(name: string | undefined, at: Place): Found | undefined {
    return name === undefined || name === "void" ? undefined : this.typeNamed(name, at);
  }

  declare(scope: Scope, { name, type }: Omit<Declared<Found>, "at">, isConstant = false): Variable {
    const isGlobal = scope === this.globals;
    const old = scope.variables.get(name);
    const code = isGlobal && old?.type === type ? old.code : this.fresh(name);
    const variable = { type, code, isConstant, isGlobal };
    scope.variables.set(name, variable);
    if (isGlobal && code !== old?.code) this.allGlobals.push({ ...variable, name });
    return variable;
  }

  /** `$X` needs the value from before. */
  assignment(name: string, { code, isGlobal }: Variable, value: string): string {
    return isGlobal && this.deltas.has(name)
      ? `{const $new=${value};${code}$old=${code};${code}=$new}`
      : `${code}=${value};`;
  }
}
