import type { CheckObserver, ErrorDetails } from "../compiler/observer";
import type { Callee } from "../compiler/overloads";
import type { Scope, Variable } from "../compiler/scope";
import type { Declaration, UserFunction } from "../compiler/unit";
import type { Value } from "../compiler/value";
import { MAX_ERRORS, type SourceFile } from "../recovery/source-file";
import type { Block, Expression, Statement } from "../syntax/ast";
import type { DirectiveVariable } from "../syntax/directives";
import type { Location } from "../syntax/location";
import { Bindings, type CallSite, type VariableSymbol } from "./bindings";

export interface CheckError {
  readonly at: Location;
  readonly message: string;
  /** If set, `message` is the description of a name that the library lacks. */
  readonly isMissing: boolean;
  readonly hint?: string;
}

export interface CheckedStatement {
  readonly node: Statement;
  readonly scope: Scope;
  readonly isReachable: boolean;
}

/** How many names may be compared with misspelt variables in all. Later errors have no hint. */
const MAX_HINT_COMPARISONS = 200_000;

const NO_DIRECTIVES: VariableSymbol["directives"] = new Set();

/** Records what the checker finds, and drops each error that an earlier one may have caused. */
export class Recorder implements CheckObserver {
  readonly errors: CheckError[] = [];
  readonly bindings = new Bindings();
  readonly statements: CheckedStatement[] = [];
  readonly calls: CallSite[] = [];
  readonly blocks: { readonly body: Block; readonly scope: Scope }[] = [];
  /** The first statement of each stretch of unreachable code. */
  readonly unreachables: Statement[] = [];
  readonly callsByName: Location[] = [];
  /** The first read of each output or `@persist` variable that no assignment precedes. */
  readonly earlyReads = new Map<VariableSymbol, Location>();
  /** The variables that a `let` declares again in the same scope. */
  readonly redeclarations: Pick<Declaration, "name" | "at">[] = [];
  /** The first `#include` of each file. */
  readonly includedAt = new Map<string, Location>();
  hasFailedInclude = false;
  readonly #symbols = new Map<Variable, VariableSymbol>();
  readonly #globals = new Map<string, VariableSymbol>();
  readonly #directives = new Map<string, Set<DirectiveVariable["directive"]>>();
  readonly #variableNames = new Set<string>();
  /** The functions whose headers have a syntax error. */
  readonly #brokenFunctions = new Set<string>();
  readonly #undeclared = new Map<Scope["func"] | undefined, Set<string>>();
  readonly #deferred: (() => void)[] = [];
  /** The variables that statements assign into, as in `R[1] = 2`. */
  readonly #indexedTargets = new Set<Location>();
  #isReachable = true;
  #hintComparisons = 0;

  constructor(
    private readonly sources: ReadonlyMap<string, SourceFile>,
    private readonly directiveVariables: readonly DirectiveVariable[],
    /** The names that appear in code with a syntax error. */
    private readonly doubtfulNames: ReadonlySet<string>,
    private readonly isInLibrary: (name: string) => boolean,
  ) {
    for (const { name, directive } of directiveVariables)
      if (directive !== "trigger") this.#directives.set(name, (this.#directives.get(name) ?? new Set()).add(directive));
  }

  /**
   * The compiler ignores unreachable code. That code is checked last, and with no errors, so that its names resolve but
   * its declarations affect nothing.
   */
  checkUnreachable(): void {
    this.#isReachable = false;
    for (const check of this.#deferred) check();
  }

  error(at: Location, message: string, details: ErrorDetails = {}): void {
    if (!this.#isReported(at, details) || this.#isRepeated(details)) return;
    if (details.hint) this.#hintComparisons += this.bindings.variables.length;
    const hasHint = this.errors.length === 0 || this.#hintComparisons <= MAX_HINT_COMPARISONS;
    this.errors.push({ at, message, isMissing: false, hint: hasHint ? details.hint?.() : undefined });
  }

  missing(description: string, at: Location, details: ErrorDetails = {}): void {
    if (this.#isReported(at, details)) this.errors.push({ at, message: description, isMissing: true });
  }

  block(body: Block, scope: Scope): void {
    if (this.blocks.length === 0) this.#bindDirectives();
    this.blocks.push({ body, scope });
  }

  statement(node: Statement, scope: Scope): void {
    this.statements.push({ node, scope, isReachable: this.#isReachable });
    if (node.kind !== "assign") return;
    const [first] = node.targets;
    if (first.kind === "index") this.#indexedTargets.add(rootLocationOf(first));
    else if (node.declares && first.kind === "variable" && this.#isReachable && scope.variables.has(first.name))
      this.redeclarations.push(first);
  }

  unreachable(first: Statement, check: () => void): void {
    if (this.#isReachable) this.unreachables.push(first);
    this.#deferred.push(check);
  }

  declare(variable: Variable, declaration: Declaration, scope: Scope): void {
    const { name, at, role } = declaration;
    if (this.sources.get(at.file)?.isBroken(at)) variable.type = "unknown";
    // A `let` at the top level reuses the global of that name, if the type is the same.
    const earlier = variable.isGlobal ? this.#globals.get(name) : undefined;
    let symbol = earlier?.variable.code === variable.code ? earlier : undefined;
    if (!symbol) {
      const directives = (variable.isGlobal && !earlier && this.#directives.get(name)) || NO_DIRECTIVES;
      const isAssigned = directives.size === 0 || directives.has("inputs");
      symbol = { kind: "variable", name, declaration, variable, scope, directives, isRead: false, isAssigned };
      this.bindings.variables.push(symbol);
      this.#variableNames.add(name);
      if (variable.isGlobal) this.#globals.set(name, symbol);
    }
    symbol.isAssigned ||= declaration.initializer !== undefined;
    this.#symbols.set(variable, symbol);
    if (role !== "receiver") this.bindings.occurrences.push({ at, name, isDeclaration: true, symbol });
  }

  reference(variable: Variable, at: Location, access: "read" | "write"): void {
    const symbol = this.#symbols.get(variable);
    if (!symbol) return;
    this.bindings.occurrences.push({ at, name: symbol.name, isDeclaration: false, symbol });
    if (access === "write") symbol.isAssigned = true;
    else symbol.isRead = true;
    if (!symbol.isAssigned && this.#isReachable && !this.earlyReads.has(symbol) && !this.#indexedTargets.has(at))
      this.earlyReads.set(symbol, at);
  }

  define(callee: UserFunction, node: Statement & { kind: "function" }): void {
    const { name, nameAt: at } = node;
    if (name === "") return;
    if (this.sources.get(at.file)?.isBroken(at)) this.#brokenFunctions.add(name);
    const symbol = this.bindings.functions.get(callee) ?? { kind: "function", name, callee, definitions: [] };
    symbol.definitions.push(node);
    this.bindings.functions.set(callee, symbol);
    this.bindings.occurrences.push({ at, name, isDeclaration: true, symbol });
  }

  call(node: CallSite["node"], receiver: Value | undefined, args: readonly Value[]): void {
    const call = { node, receiver, args, isReachable: this.#isReachable, callee: undefined };
    this.calls.push(call);
    this.bindings.occurrences.push({ at: node.at, name: node.name, isDeclaration: false, symbol: undefined, call });
  }

  resolved(callee: Callee): void {
    const { occurrences, functions } = this.bindings;
    this.calls[this.calls.length - 1].callee = callee;
    if ("code" in callee) occurrences[occurrences.length - 1].symbol = functions.get(callee);
  }

  callByName(at: Location): void {
    if (this.#isReachable) this.callsByName.push(at);
  }

  include(file: string | undefined, at: Location): void {
    if (file === undefined) this.hasFailedInclude = true;
    else if (!this.includedAt.has(file)) this.includedAt.set(file, at);
  }

  /** The checker declares only the first mention of a name in each directive. */
  #bindDirectives(): void {
    for (const { name, at, directive } of this.directiveVariables) {
      const symbol = this.#globals.get(name);
      if (symbol) this.bindings.occurrences.push({ at, name, isDeclaration: directive !== "trigger", symbol });
    }
  }

  /** One misspelt declaration makes all uses of a variable wrong, so each function reports only the first. */
  #isRepeated({ name }: ErrorDetails): boolean {
    if (name === undefined) return false;
    const func = this.statements.at(-1)?.scope.func;
    const names = this.#undeclared.get(func) ?? new Set<string>();
    if (names.has(name)) return true;
    this.#undeclared.set(func, names.add(name));
    return false;
  }

  #mayBeDeclaredUnseen(name: string): boolean {
    const isDoubtful = this.hasFailedInclude || this.doubtfulNames.has(name);
    return (isDoubtful && !this.isInLibrary(name)) || this.#brokenFunctions.has(name);
  }

  #isReported(at: Location, { name, isConsequence }: ErrorDetails): boolean {
    const source = this.sources.get(at.file) as SourceFile;
    if (isConsequence || !this.#isReachable || this.errors.length >= MAX_ERRORS || source.isBroken(at)) return false;
    if (name !== undefined && this.#mayBeDeclaredUnseen(name)) return false;
    if (!source.hasBraceError) return true;
    // A misplaced brace moves statements into or out of functions, and variables into other scopes.
    const keyword = source.tokenAt(at)?.text;
    return keyword !== "return" && keyword !== "function" && !this.#variableNames.has(name ?? "");
  }
}

function rootLocationOf(target: Expression): Location {
  return target.kind === "index" ? rootLocationOf(target.target) : target.at;
}
