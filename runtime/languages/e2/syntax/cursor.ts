import { quote } from "../../../text/suggestions";
import type { Token, TokenKind } from "./lexer";
import { refuse } from "./location";
import { type Declared, typeNamed } from "./tree";

/** How many brackets and blocks may be open at once. */
export const MAX_NESTING = 200;

const describe = ({ kind, text }: Token): string =>
  kind === "end" ? "the end of the script" : kind === "string" ? "a string" : quote(text);

/** A parser's place among the tokens. */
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

  /** The sign that comes next, or one after that; an empty text if it is no sign. */
  sign(ahead = 0): string {
    const token = this.tokens[this.#index + ahead];
    return token?.kind === "sign" ? token.text : "";
  }

  take(): Token {
    return this.next.kind === "end" ? this.next : this.tokens[this.#index++];
  }

  accept(sign: string): Token | undefined {
    return this.sign() === sign ? this.take() : undefined;
  }

  miss(wanted: string): never {
    return refuse(this.next.at, `Expected ${wanted}, but found ${describe(this.next)}`);
  }

  expect(sign: string): Token {
    return this.accept(sign) ?? this.miss(quote(sign));
  }

  expectKind(kind: TokenKind, wanted: string): Token {
    return this.next.kind === kind ? this.take() : this.miss(wanted);
  }

  /** Refuses a space before the next token. */
  tight(): this {
    const { spaced, kind, at } = this.next;
    if (spaced && kind !== "end")
      refuse(at, `No space may come between ${describe(this.tokens[this.#index - 1])} and ${describe(this.next)}`);
    return this;
  }

  variable(): Token {
    return this.expectKind("variable", "a variable, whose name begins with a capital");
  }

  type(): string {
    return typeNamed((this.accept("function") ?? this.expectKind("word", "a type")).text);
  }

  /** `Name`, or `Name:type`. */
  declared(): Declared<string | undefined> {
    const { text: name, at } = this.variable();
    return { name, type: this.accept(":") && this.type(), at };
  }

  /** Items with commas between them, up to and with a closing parenthesis. */
  list<T>(item: () => T): T[] {
    if (this.accept(")")) return [];
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return this.accept(")") ? items : this.miss('"," or ")"');
  }

  nested<T>(parse: () => T): T {
    if (++this.#depth > MAX_NESTING) refuse(this.next.at, `This is nested deeper than the limit of ${MAX_NESTING}`);
    const result = parse();
    this.#depth--;
    return result;
  }
}
