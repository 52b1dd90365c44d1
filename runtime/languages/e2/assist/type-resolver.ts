import { FaultError } from "../../../sandbox/fault";
import { Expressions } from "../compiler/expressions";
import type { Scope } from "../compiler/scope";
import { isType } from "../compiler/types";
import { Unit } from "../compiler/unit";
import type { Found } from "../compiler/value";
import { Cursor } from "../syntax/cursor";
import { ExpressionParser } from "../syntax/expressions";
import { checkDepth } from "../syntax/parse";
import { type Expression, type Parameter, typeNamed } from "../syntax/tree";
import { libraryOverloads, type Overload } from "./overloads";
import type { Draft } from "./tokenized-file";

/** For one question, in the compiler's fuel. Past it, no more types are worked out. */
const BUDGET = 40e6;
const TOKEN_FUEL = 100;
const CHARACTER_FUEL = 20;
/** A mistake costs a stack trace, and a search among the variables for the nearest name. */
const MISTAKE_FUEL = 2000;
const VARIABLE_FUEL = 20;

/** How far back along a chain of calls a type is looked for, past calls that are wrong. */
const MAX_GUESSES = 12;

export function foundType(word: string): Found {
  const name = typeNamed(word);
  return isType(name) ? name : "unknown";
}

interface Head extends Omit<Overload, "parameters"> {
  readonly parameters: readonly Parameter[];
}

/** Asks the compiler for the types of pieces of a draft. Whatever it refuses has the type `unknown`. */
export class Typist {
  readonly unit = new Unit(new Map(), (fuel) => {
    this.#fuel -= fuel;
    if (this.#fuel < 0) throw new FaultError("fuel", "Out of fuel");
  });
  /** The script's own functions, by name. */
  readonly functions = new Map<string, Overload[]>();
  #fuel = BUDGET;

  /** Undefined if the work meets a mistake. */
  attempt<T>(work: () => T): T | undefined {
    if (this.#fuel < 0) return undefined;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      this.#fuel -= MISTAKE_FUEL + VARIABLE_FUEL * this.unit.globals.variables.size;
      return undefined;
    }
  }

  /** A file's text, if there is fuel to read it. */
  afford(text = ""): string {
    this.#fuel -= text.length * CHARACTER_FUEL;
    return this.#fuel < 0 ? "" : text;
  }

  /** The bodies of lambdas are passed over. */
  parse<T>(
    { tokens }: Pick<Draft, "tokens">,
    start: number,
    read: (cursor: Cursor, parser: ExpressionParser) => T,
  ): T | undefined {
    const cursor = new Cursor(tokens, Math.min(start, tokens.length - 1));
    const parser = new ExpressionParser(cursor, () => {
      cursor.expect("{");
      for (let open = 1; open > 0 && cursor.next.kind !== "end"; cursor.take())
        open += Number(cursor.sign() === "{") - Number(cursor.sign() === "}");
      return [];
    });
    const result = this.attempt(() => read(cursor, parser));
    this.#fuel -= Math.max(0, cursor.index - start) * TOKEN_FUEL;
    return result;
  }

  /** Of the expression that begins at a token. */
  typeFrom(draft: Pick<Draft, "tokens">, start: number, scope: Scope): Found {
    const node = this.parse(draft, start, (_, parser) => {
      const parsed = parser.expression();
      checkDepth([parsed]);
      return parsed;
    });
    return node ? this.#typeOf(node, scope, MAX_GUESSES) : "unknown";
  }

  typeBetween({ tokens }: Draft, start: number, end: number, scope: Scope): Found {
    return this.typeFrom({ tokens: [...tokens.slice(start, end), tokens[tokens.length - 1]] }, 0, scope);
  }

  /** The script's own come first. */
  overloads(name: string, receiver: string | undefined): Overload[] {
    const own = this.functions.get(name)?.filter((each) => each.receiver === receiver) ?? [];
    return [...own, ...libraryOverloads(name, receiver)];
  }

  define({ name, parameters, help, ...head }: Head): void {
    const receiver = head.receiver === undefined ? undefined : foundType(head.receiver);
    const returns = head.returns === undefined || head.returns === "void" ? undefined : foundType(head.returns);
    const types = parameters.map(({ type = "number" }) => foundType(type));
    const variadic = parameters.at(-1)?.variadic ? (types.pop() === "table" ? "table" : "array") : undefined;
    const shown = parameters.map(({ name, type = "number", variadic }) =>
      variadic ? { type: `...${name}:${type}` } : { name, type },
    );
    this.attempt(() => {
      const earlier = this.functions.get(name) ?? [];
      this.unit.charge(earlier.length * TOKEN_FUEL);
      this.functions.set(name, [...earlier, { name, receiver, returns, parameters: shown, help }]);
      const callee = { name, receiver, returns, parameters: types, variadic, code: name } as const;
      this.unit.functions.set(name, [...(this.unit.functions.get(name) ?? []), callee]);
    });
  }

  /** A call with the wrong arguments still has a type, if all its overloads agree on one. */
  #typeOf(node: Expression, scope: Scope, guesses: number): Found {
    const values = new Expressions(this.unit, scope, () => ({ type: "function", code: "" }));
    scope.frame.beginStatement();
    const type = this.attempt(() => values.value(node).type) ?? "unknown";
    if (type !== "unknown" || guesses === 0) return type;
    if (node.kind === "index") return foundType(node.type ?? "");
    if (node.kind !== "call") return type;
    const receiver = node.receiver && this.#typeOf(node.receiver, scope, guesses - 1);
    const [only = "", ...others] = new Set(this.overloads(node.name, receiver).map(({ returns }) => returns));
    return others.length ? "unknown" : foundType(only);
  }
}
