import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { utf8toStringLoose } from "@exodus/bytes/utf8.js";
import type { Block, Expression, Operator, Statement } from "./ast";
import type { Cursor } from "./cursor";
import { ExpressionParser } from "./expressions";
import type { Token } from "./lexer";
import type { Location } from "./location";

type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

export const UNCLOSED_BRACE = 'This "{" is never closed';
export const SURPLUS_BRACE = 'This "}" has no matching "{"';

const UPDATES = ["++", "--", "+=", "-=", "*=", "/="];

function isAssignable(expression: Expression): boolean {
  let root = expression;
  while (root.kind === "index") root = root.target;
  return root.kind === "variable";
}

/** Parses statements. `RecoveringParser` overrides the protected methods, to go on after an error. */
export class StatementParser {
  /** Every `#include` in the file, including those inside blocks. */
  readonly includes: StatementOf<"include">[] = [];
  protected readonly expressions: ExpressionParser;

  /** For each keyword that begins a statement, the parser of the rest of that statement. */
  readonly #keywordParsers = new Map<string, (at: Location) => Statement>([
    ["if", (at) => this.#if(at)],
    ["while", (at) => ({ kind: "while", test: this.expressions.parenthesised(), body: this.block(), at })],
    ["do", (at) => ({ kind: "do", body: this.block(), test: this.#after("while").parenthesised(), at })],
    ["for", (at) => this.#for(at)],
    ["foreach", (at) => this.#foreach(at)],
    ["switch", (at) => this.#switch(at)],
    ["try", (at) => this.#try(at)],
    ["break", (at) => ({ kind: "break", at })],
    ["continue", (at) => ({ kind: "continue", at })],
    ["return", (at) => this.#return(at)],
    ["local", (at) => this.#declaration("local", at)],
    ["let", (at) => this.#declaration("local", at)],
    ["const", (at) => this.#declaration("const", at)],
    ["function", (at) => this.#function(at)],
    ["event", (at) => this.#event(at)],
    ["#include", (at) => this.#include(at)],
  ]);

  constructor(protected readonly cursor: Cursor) {
    this.expressions = new ExpressionParser(cursor, () => this.block());
  }

  get deltas(): ReadonlySet<string> {
    return this.expressions.deltas;
  }

  file(): Block {
    const { cursor } = this;
    const body = this.statements([]);
    while (cursor.next.kind !== "end") {
      cursor.report(cursor.advance().at, SURPLUS_BRACE);
      this.statements([], body);
    }
    return body;
  }

  protected isStatementKeyword(symbol: string): boolean {
    return this.#keywordParsers.has(symbol);
  }

  #after(symbol: string): ExpressionParser {
    this.cursor.expect(symbol);
    return this.expressions;
  }

  protected statements(terminators: readonly string[], body: Statement[] = []): Statement[] {
    const { cursor } = this;
    const atEnd = (): boolean =>
      cursor.next.kind === "end" || cursor.symbol() === "}" || terminators.includes(cursor.symbol());
    for (this.synchronise(body, terminators); !atEnd(); this.synchronise(body, terminators)) {
      body.push(this.#statement());
      if (!cursor.accept(",")) {
        if (!atEnd() && !cursor.next.hasSpaceBefore) cursor.failExpecting("a space or a comma after the statement");
      } else if (terminators.length === 0 && atEnd()) cursor.failExpecting("a statement after the comma");
    }
    return body;
  }

  /** Called between the statements of `body`, where a parser can resume after an error. */
  protected synchronise(_body: Statement[], _terminators: readonly string[]): void {}

  protected braced(inside: () => void): void {
    this.restOfBraces(this.cursor.expect("{").at, inside);
  }

  protected restOfBraces(opener: Location, inside: () => void): void {
    this.cursor.nested(inside);
    if (!this.cursor.accept("}")) this.cursor.report(opener, UNCLOSED_BRACE);
  }

  protected block(): Block {
    const body: Statement[] = [];
    this.braced(() => this.statements([], body));
    return body;
  }

  #statement(): Statement {
    const { cursor } = this;
    const { kind, text: name, at } = cursor.next;
    const parseRest = this.#keywordParsers.get(cursor.symbol());
    if (parseRest) return parseRest(cursor.advance().at);
    const symbol = cursor.symbol(1);
    if (kind !== "variable" || !UPDATES.includes(symbol)) return this.#assignment(undefined, at);
    cursor.advance();
    const value = symbol[1] === "=" ? this.#after(symbol).expression() : void cursor.requireNoSpace().advance();
    return { kind: "update", name, operator: symbol[0] as Operator, value, at };
  }

  #declaration(declares: "local" | "const", at: Location): Statement {
    const { cursor } = this;
    if (cursor.mark("declaration").next.kind === "variable" && cursor.symbol(1) === "=")
      return this.#assignment(declares, at);
    const name = cursor.variable();
    const value = { kind: "invalid", at: cursor.failExpecting('"="').at } as const;
    return { kind: "assign", declares, targets: [{ kind: "variable", name: name.text, at: name.at }], value, at };
  }

  /** Parses an assignment, or an expression statement if no `=` follows. */
  #assignment(declares: StatementOf<"assign">["declares"], at: Location): Statement {
    const targets: Expression[] = [];
    let value = this.expressions.expression();
    while (this.cursor.symbol() === "=") {
      if (isAssignable(value)) {
        targets.push(value);
        value = this.#after("=").expression();
      } else this.cursor.fail(this.cursor.next.at, "Only a variable, or an index into one, can be assigned to");
    }
    return targets.length ? { kind: "assign", declares, targets, value, at } : { kind: "expression", value, at };
  }

  #if(at: Location): Statement {
    const { cursor } = this;
    const branches: StatementOf<"if">["branches"] = [];
    do branches.push([this.expressions.parenthesised(), this.block()]);
    while (cursor.accept("elseif") || this.#splitElseif());
    return { kind: "if", branches, otherwise: cursor.accept("else") && this.block(), at };
  }

  #splitElseif(): Token | undefined {
    const { cursor } = this;
    if (cursor.symbol() !== "else" || cursor.symbol(1) !== "if") return undefined;
    cursor.report(cursor.advance().at, '"elseif" is one word');
    return cursor.advance();
  }

  #for(at: Location): Statement {
    const { cursor } = this;
    cursor.expect("(");
    const { text: name, at: nameAt } = cursor.newVariable();
    const [from, to] = [this.#after("=").expression(), this.#after(",").expression()];
    const step = cursor.accept(",") && this.expressions.expression();
    cursor.expect(")");
    return { kind: "for", name, nameAt, from, to, step, body: this.block(), at };
  }

  #foreach(at: Location): Statement {
    const { cursor } = this;
    cursor.expect("(");
    const key = cursor.typedName();
    cursor.expect(",");
    const item = cursor.typedName();
    const type = item.type ?? cursor.failExpecting('":" and the type of the items').text;
    const source = this.#after("=").expression();
    cursor.expect(")");
    return { kind: "foreach", key, item: { ...item, type }, source, body: this.block(), at };
  }

  #switch(at: Location): Statement {
    const { cursor } = this;
    const value = this.expressions.parenthesised();
    const cases: StatementOf<"switch">["cases"] = [];
    const labels = ["case", "default"];
    let hasDefault = false;
    this.braced(() => {
      if (!labels.includes(cursor.symbol())) {
        const match = { kind: "invalid", at: cursor.failExpecting('"case" or "default"').at } as const;
        cases.push({ match, body: this.statements(labels) });
      }
      while (labels.includes(cursor.symbol())) {
        const label = cursor.advance();
        const match = label.text === "case" ? this.expressions.expression() : undefined;
        if (!match && hasDefault) cursor.report(label.at, "This switch already has a default");
        hasDefault ||= !match;
        cursor.expect(",");
        // An empty case just before the default falls through to it. The game does not compile such a case's
        // expression.
        if (!match || cursor.symbol() !== "default") cases.push({ match, body: this.statements(labels) });
      }
    });
    return { kind: "switch", value, cases, at };
  }

  #try(at: Location): Statement {
    const { cursor } = this;
    const body = this.block();
    cursor.expect("catch");
    cursor.expect("(");
    const error = cursor.typedName();
    cursor.expect(")");
    return { kind: "try", body, error, handler: this.block(), at };
  }

  #return(at: Location): Statement {
    const { cursor } = this;
    const isVoid = cursor.next.kind === "identifier" && cursor.next.text === "void";
    if (isVoid) cursor.advance();
    return {
      kind: "return",
      value: isVoid || cursor.symbol() === "}" ? undefined : this.expressions.expression(),
      at,
    };
  }

  /** Parses `function type receiver:name(…)`. The type and the receiver are both optional. */
  #function(at: Location): Statement {
    const { cursor } = this;
    cursor.mark("returnType");
    const returns = ["(", ":"].includes(cursor.symbol(1)) || cursor.symbol() === "(" ? undefined : cursor.type();
    const receiver = cursor.mark("type").symbol(1) === ":" ? cursor.type() : undefined;
    if (receiver) cursor.expect(":");
    const { text: name, at: nameAt } = cursor
      .mark("declaration")
      .expectKind("identifier", "a function name, which begins with a lower-case letter");
    return {
      kind: "function",
      returns,
      receiver,
      name,
      nameAt,
      parameters: this.expressions.parameters(),
      body: this.block(),
      at,
    };
  }

  #event(at: Location): Statement {
    const { text: name, at: nameAt } = this.cursor
      .mark("event")
      .expectKind("identifier", "an event name, which begins with a lower-case letter");
    return { kind: "event", name, nameAt, parameters: this.expressions.parameters(), body: this.block(), at };
  }

  #include(at: Location): Statement {
    const { text } = this.cursor.expectKind("string", "a path in quotation marks");
    const path = utf8toStringLoose(latin1fromString(text));
    const statement = { kind: "include", path, at } as const;
    this.includes.push(statement);
    return statement;
  }
}
