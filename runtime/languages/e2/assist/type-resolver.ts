import { FaultError } from "../../../sandbox/fault";
import { ExpressionCompiler } from "../compiler/expressions";
import type { Library } from "../compiler/linker";
import type { Scope } from "../compiler/scope";
import { libraryOverloads, type Overload } from "../compiler/signatures";
import { CompilationUnit } from "../compiler/unit";
import type { StaticType } from "../compiler/value";
import { canonicalTypeName, type Expression, type Parameter } from "../syntax/ast";
import { Cursor } from "../syntax/cursor";
import { ExpressionParser } from "../syntax/expressions";
import { checkDepth } from "../syntax/parse";
import type { TokenizedFile } from "./tokenized-file";

/** The compiler fuel for one editor request. Once it is spent, all further types are `unknown`. */
const BUDGET = 40e6;
const TOKEN_FUEL = 100;
const CHARACTER_FUEL = 20;
/** A compile error costs a stack trace, and a search of the variables for a similar name. */
const ERROR_FUEL = 2000;
const VARIABLE_FUEL = 20;

/** How many invalid calls in a method chain are skipped when guessing a type. */
const MAX_GUESSES = 12;

interface FunctionHeader extends Omit<Overload, "parameters"> {
  readonly parameters: readonly Parameter[];
}

/**
 * Uses the compiler to find the types of expressions in a file that is being edited. An expression that does not
 * compile has the type `unknown`.
 */
export class TypeResolver {
  readonly unit: CompilationUnit;
  /** The user functions, by name. */
  readonly functions = new Map<string, Overload[]>();
  #fuel = BUDGET;

  constructor(readonly library: Library) {
    this.unit = new CompilationUnit(new Map(), library, (fuel) => {
      this.#fuel -= fuel;
      if (this.#fuel < 0) throw new FaultError("fuel", "Out of fuel");
    });
  }

  typeNamed(word: string): StaticType {
    return this.library.api.typeNamed(canonicalTypeName(word)) ?? "unknown";
  }

  /** Returns undefined if `work` throws a compile error, or if the fuel is spent. */
  attempt<T>(work: () => T): T | undefined {
    if (this.#fuel < 0) return undefined;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      this.#fuel -= ERROR_FUEL + VARIABLE_FUEL * this.unit.globals.variables.size;
      return undefined;
    }
  }

  /** Charges fuel for reading a file. Returns its text, or an empty string if the fuel is spent. */
  withinBudget(text = ""): string {
    this.#fuel -= text.length * CHARACTER_FUEL;
    return this.#fuel < 0 ? "" : text;
  }

  /** Runs a parser from token `start`, and skips the bodies of lambdas. */
  parse<T>(
    { tokens }: Pick<TokenizedFile, "tokens">,
    start: number,
    read: (cursor: Cursor, parser: ExpressionParser) => T,
  ): T | undefined {
    const cursor = new Cursor(tokens, Math.min(start, tokens.length - 1));
    const parser = new ExpressionParser(cursor, () => {
      cursor.expect("{");
      for (let open = 1; open > 0 && cursor.next.kind !== "end"; cursor.advance())
        open += Number(cursor.symbol() === "{") - Number(cursor.symbol() === "}");
      return [];
    });
    const result = this.attempt(() => read(cursor, parser));
    this.#fuel -= Math.max(0, cursor.index - start) * TOKEN_FUEL;
    return result;
  }

  /** The type of the expression that begins at token `start`. */
  typeAt(source: Pick<TokenizedFile, "tokens">, start: number, scope: Scope): StaticType {
    const node = this.parse(source, start, (_, parser) => {
      const parsed = parser.expression();
      checkDepth([parsed]);
      return parsed;
    });
    return node ? this.#typeOf(node, scope, MAX_GUESSES) : "unknown";
  }

  typeBetween({ tokens }: TokenizedFile, start: number, end: number, scope: Scope): StaticType {
    return this.typeAt({ tokens: [...tokens.slice(start, end), tokens[tokens.length - 1]] }, 0, scope);
  }

  /** User functions come before library functions. */
  overloads(name: string, receiver: string | undefined): Overload[] {
    const word = receiver && this.unit.spell(receiver);
    const own = this.functions.get(name)?.filter((each) => each.receiver === word) ?? [];
    return [...own, ...libraryOverloads(this.library, name, receiver)];
  }

  define({ name, parameters, help, ...header }: FunctionHeader): void {
    const receiver = header.receiver === undefined ? undefined : this.typeNamed(header.receiver);
    const returns =
      header.returns === undefined || header.returns === "void" ? undefined : this.typeNamed(header.returns);
    const types = parameters.map(({ type = "number" }) => this.typeNamed(type));
    const variadic = parameters.at(-1)?.variadic ? (types.pop() === "table" ? "table" : "array") : undefined;
    const shown = parameters.map(({ name, type = "number", variadic }) =>
      variadic ? { type: `...${name}:${type}` } : { name, type },
    );
    const [receiverWord, returnsWord] = [receiver, returns].map((type) => type && this.unit.spell(type));
    this.attempt(() => {
      const earlier = this.functions.get(name) ?? [];
      this.unit.charge(earlier.length * TOKEN_FUEL);
      this.functions.set(name, [
        ...earlier,
        { name, receiver: receiverWord, returns: returnsWord, parameters: shown, help },
      ]);
      const callee = { name, receiver, returns, parameters: types, variadic, code: name } as const;
      this.unit.functions.set(name, [...(this.unit.functions.get(name) ?? []), callee]);
    });
  }

  /** A call with the wrong arguments still has a type, if all its overloads agree on one. */
  #typeOf(node: Expression, scope: Scope, guesses: number): StaticType {
    const expressions = new ExpressionCompiler(this.unit, scope, () => ({ type: "function", code: "" }));
    scope.func.beginStatement();
    const type = this.attempt(() => expressions.value(node).type) ?? "unknown";
    if (type !== "unknown" || guesses === 0) return type;
    if (node.kind === "index") return this.typeNamed(node.type ?? "");
    if (node.kind !== "call") return type;
    const receiver = node.receiver && this.#typeOf(node.receiver, scope, guesses - 1);
    const [only = "", ...others] = new Set(this.overloads(node.name, receiver).map(({ returns }) => returns));
    return others.length ? "unknown" : this.typeNamed(only);
  }
}
