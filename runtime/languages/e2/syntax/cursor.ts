import { quote } from "../../../text/suggestions";
import { canonicalTypeName, type TypedName } from "./ast";
import type { Token, TokenKind } from "./lexer";
import { compileError } from "./location";

/** How many brackets and blocks may be open at once. */
export const MAX_NESTING = 200;

const describe = ({ kind, text }: Token): string =>
  kind === "end" ? "the end of the script" : kind === "string" ? "a string" : quote(text);

/** The parser's position in a list of tokens. */
export class Cursor {
  #index: number;
  #depth = 0;

  constructor(
    private readonly tokens: readonly Token[],
    start = 0,
  ) {
    this.#index = start;
  }

  get index(): number {
    return this.#index;
  }

  get next(): Token {
    return this.tokens[this.#index];
  }

  /** The text of the next token, or of the token `ahead` further on. Empty if that token is not a symbol. */
  symbol(ahead = 0): string {
    const token = this.tokens[this.#index + ahead];
    return token?.kind === "symbol" ? token.text : "";
  }

  advance(): Token {
    return this.next.kind === "end" ? this.next : this.tokens[this.#index++];
  }

  accept(symbol: string): Token | undefined {
    return this.symbol() === symbol ? this.advance() : undefined;
  }

  failExpecting(expected: string): never {
    return compileError(this.next.at, `Expected ${expected}, but found ${describe(this.next)}`);
  }

  expect(symbol: string): Token {
    return this.accept(symbol) ?? this.failExpecting(quote(symbol));
  }

  expectKind(kind: TokenKind, expected: string): Token {
    return this.next.kind === kind ? this.advance() : this.failExpecting(expected);
  }

  requireNoSpace(): this {
    const { hasSpaceBefore, kind, at } = this.next;
    if (hasSpaceBefore && kind !== "end")
      compileError(
        at,
        `No space is allowed between ${describe(this.tokens[this.#index - 1])} and ${describe(this.next)}`,
      );
    return this;
  }

  variable(): Token {
    return this.expectKind("variable", "a variable name, which begins with a capital letter");
  }

  type(): string {
    if (this.next.kind === "variable") this.failExpecting("a type, which begins with a lower-case letter");
    return canonicalTypeName((this.accept("function") ?? this.expectKind("identifier", "a type")).text);
  }

  /** Parses `Name` or `Name:type`. */
  typedName(): TypedName<string | undefined> {
    const { text: name, at } = this.variable();
    return { name, type: this.accept(":") && this.type(), at };
  }

  /** Parses comma-separated items, and consumes the closing parenthesis. */
  list<T>(item: () => T): T[] {
    if (this.accept(")")) return [];
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return this.accept(")") ? items : this.failExpecting('"," or ")"');
  }

  nested<T>(parse: () => T): T {
    if (++this.#depth > MAX_NESTING)
      compileError(this.next.at, `The code is nested deeper than the limit of ${MAX_NESTING}`);
    const result = parse();
    this.#depth--;
    return result;
  }
}
