import { quote } from "../../../text/suggestions";
import { canonicalTypeName, type TypedName } from "./ast";
import type { Token, TokenKind } from "./lexer";
import { compileError, type Location } from "./location";

/** How many brackets and blocks may be open at once. */
export const MAX_NESTING = 200;

const describe = ({ kind, text }: Token): string =>
  kind === "end" ? "the end of the script" : kind === "string" ? "a string" : quote(text);

/** The kind of name that the grammar allows at a token. A `declaration` is a new name. */
export type NameRole = "declaration" | "event" | "method" | "returnType" | "type" | "variable";

/** The parser's position in a list of tokens. Every error throws; `RecoveringCursor` goes on after one instead. */
export class Cursor {
  index = 0;
  /** Whether the parser is abandoning a statement that has an error. */
  hasFailed = false;
  #depth = 0;

  constructor(readonly tokens: readonly Token[]) {}

  get next(): Token {
    return this.tokens[this.index];
  }

  /** The text of the next token, or of the token `ahead` further on. Empty if that token is not a symbol. */
  symbol(ahead = 0): string {
    const token = this.tokens[this.index + ahead];
    return token?.kind === "symbol" ? token.text : "";
  }

  advance(): Token {
    return this.next.kind === "end" ? this.next : this.tokens[this.index++];
  }

  accept(symbol: string): Token | undefined {
    return this.symbol() === symbol ? this.advance() : undefined;
  }

  /** Reports an error that leaves no doubt about how the statement goes on. */
  report(at: Location, message: string): void {
    compileError(at, message);
  }

  /** Reports an error that ends the statement. With error recovery, the result is an empty placeholder token. */
  fail(at: Location, message: string): Token {
    return compileError(at, message);
  }

  /** Notes the role of the next token, for completion. */
  mark(_role: NameRole): this {
    return this;
  }

  failExpecting(expected: string): Token {
    return this.fail(this.next.at, `Expected ${expected}, but found ${describe(this.next)}`);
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
      this.report(
        at,
        `No space is allowed between ${describe(this.tokens[this.index - 1])} and ${describe(this.next)}`,
      );
    return this;
  }

  variable(): Token {
    return this.expectKind("variable", "a variable name, which begins with a capital letter");
  }

  newVariable(): Token {
    return this.mark("declaration").variable();
  }

  type(): string {
    if (this.mark("type").next.kind === "variable") this.failExpecting("a type, which begins with a lower-case letter");
    return canonicalTypeName((this.accept("function") ?? this.expectKind("identifier", "a type")).text);
  }

  /** Parses `Name` or `Name:type`. */
  typedName(): TypedName<string | undefined> {
    const { text: name, at } = this.newVariable();
    return { name, type: this.accept(":") && this.type(), at };
  }

  /** Parses comma-separated items, and consumes the closing parenthesis. */
  list<T>(item: () => T): T[] {
    if (this.accept(")")) return [];
    const items = [item()];
    while (this.accept(",")) items.push(item());
    if (!this.accept(")")) this.failExpecting('"," or ")"');
    return items;
  }

  nested<T>(parse: () => T): T {
    if (++this.#depth > MAX_NESTING)
      compileError(this.next.at, `The code is nested deeper than the limit of ${MAX_NESTING}`);
    const result = parse();
    this.#depth--;
    return result;
  }
}
