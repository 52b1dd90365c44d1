import type { Block, Expression, Operator, Statement } from "./ast";
import type { Cursor } from "./cursor";
import { ExpressionParser } from "./expressions";
import { compileError, type Location } from "./location";

type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

const UPDATES = ["++", "--", "+=", "-=", "*=", "/="];

function isAssignable(expression: Expression): boolean {
  let root = expression;
  while (root.kind === "index") root = root.target;
  return root.kind === "variable";
}

export class StatementParser {
  /** Every `#include` in the file, including those inside blocks. */
  readonly includes: StatementOf<"include">[] = [];
  readonly #expressions: ExpressionParser;

  /** For each keyword that begins a statement, the parser of the rest of that statement. */
  readonly #keywordParsers = new Map<string, (at: Location) => Statement>([
    ["if", (at) => this.#if(at)],
    ["while", (at) => ({ kind: "while", test: this.#expressions.parenthesised(), body: this.#block(), at })],
    ["do", (at) => ({ kind: "do", body: this.#block(), test: this.#after("while").parenthesised(), at })],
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

  constructor(private readonly cursor: Cursor) {
    this.#expressions = new ExpressionParser(cursor, () => this.#block());
  }

  get deltas(): ReadonlySet<string> {
    return this.#expressions.deltas;
  }

  file(): Block {
    const body = this.#statements([]);
    return this.cursor.next.kind === "end" ? body : compileError(this.cursor.next.at, 'This "}" has no matching "{"');
  }

  #after(symbol: string): ExpressionParser {
    this.cursor.expect(symbol);
    return this.#expressions;
  }

  #statements(terminators: readonly string[]): Block {
    const { cursor } = this;
    const atEnd = (): boolean =>
      cursor.next.kind === "end" || cursor.symbol() === "}" || terminators.includes(cursor.symbol());
    const body: Statement[] = [];
    while (!atEnd()) {
      body.push(this.#statement());
      if (!cursor.accept(",")) {
        if (!atEnd() && !cursor.next.hasSpaceBefore) cursor.failExpecting("a space or a comma after the statement");
      } else if (terminators.length === 0 && atEnd()) cursor.failExpecting("a statement after the comma");
    }
    return body;
  }

  #braced<T>(inside: () => T): T {
    const { cursor } = this;
    const { at } = cursor.expect("{");
    const result = cursor.nested(inside);
    if (cursor.next.kind === "end") compileError(at, 'This "{" is never closed');
    cursor.expect("}");
    return result;
  }

  #block(): Block {
    return this.#braced(() => this.#statements([]));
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
    if (cursor.next.kind !== "variable" || cursor.symbol(1) !== "=") {
      cursor.variable();
      cursor.failExpecting('"="');
    }
    return this.#assignment(declares, at);
  }

  /** Parses an assignment, or an expression statement if no `=` follows. */
  #assignment(declares: StatementOf<"assign">["declares"], at: Location): Statement {
    const targets: Expression[] = [];
    let value = this.#expressions.expression();
    while (this.cursor.symbol() === "=") {
      if (!isAssignable(value))
        compileError(this.cursor.next.at, "Only a variable, or an index into one, can be assigned to");
      targets.push(value);
      value = this.#after("=").expression();
    }
    return targets.length ? { kind: "assign", declares, targets, value, at } : { kind: "expression", value, at };
  }

  #if(at: Location): Statement {
    const { cursor } = this;
    const branches: StatementOf<"if">["branches"] = [];
    do branches.push([this.#expressions.parenthesised(), this.#block()]);
    while (cursor.accept("elseif"));
    if (cursor.symbol() === "else" && cursor.symbol(1) === "if") compileError(cursor.next.at, '"elseif" is one word');
    return { kind: "if", branches, otherwise: cursor.accept("else") && this.#block(), at };
  }

  #for(at: Location): Statement {
    const { cursor } = this;
    cursor.expect("(");
    const name = cursor.variable().text;
    const [from, to] = [this.#after("=").expression(), this.#after(",").expression()];
    const step = cursor.accept(",") && this.#expressions.expression();
    cursor.expect(")");
    return { kind: "for", name, from, to, step, body: this.#block(), at };
  }

  #foreach(at: Location): Statement {
    const { cursor } = this;
    cursor.expect("(");
    const key = cursor.typedName();
    cursor.expect(",");
    const item = cursor.typedName();
    const type = item.type ?? cursor.failExpecting('":" and the type of the items');
    const source = this.#after("=").expression();
    cursor.expect(")");
    return { kind: "foreach", key, item: { ...item, type }, source, body: this.#block(), at };
  }

  #switch(at: Location): Statement {
    const { cursor } = this;
    const value = this.#expressions.parenthesised();
    const cases: StatementOf<"switch">["cases"] = [];
    const labels = ["case", "default"];
    this.#braced(() => {
      if (!labels.includes(cursor.symbol())) cursor.failExpecting('"case" or "default"');
      while (labels.includes(cursor.symbol())) {
        const label = cursor.advance();
        const match = label.text === "case" ? this.#expressions.expression() : undefined;
        if (!match && cases.some((each) => !each.match)) compileError(label.at, "This switch already has a default");
        cursor.expect(",");
        // An empty case just before the default falls through to it. The game does not compile such a case's
        // expression.
        if (!match || cursor.symbol() !== "default") cases.push({ match, body: this.#statements(labels) });
      }
    });
    return { kind: "switch", value, cases, at };
  }

  #try(at: Location): Statement {
    const { cursor } = this;
    const body = this.#block();
    cursor.expect("catch");
    cursor.expect("(");
    const error = cursor.typedName();
    cursor.expect(")");
    return { kind: "try", body, error, handler: this.#block(), at };
  }

  #return(at: Location): Statement {
    const { cursor } = this;
    const isVoid = cursor.next.kind === "identifier" && cursor.next.text === "void";
    if (isVoid) cursor.advance();
    return {
      kind: "return",
      value: isVoid || cursor.symbol() === "}" ? undefined : this.#expressions.expression(),
      at,
    };
  }

  /** Parses `function type receiver:name(…)`. The type and the receiver are both optional. */
  #function(at: Location): Statement {
    const { cursor } = this;
    const returns = ["(", ":"].includes(cursor.symbol(1)) || cursor.symbol() === "(" ? undefined : cursor.type();
    const receiver = cursor.symbol(1) === ":" ? cursor.type() : undefined;
    if (receiver) cursor.expect(":");
    const name = cursor.expectKind("identifier", "a function name, which begins with a lower-case letter").text;
    return {
      kind: "function",
      returns,
      receiver,
      name,
      parameters: this.#expressions.parameters(),
      body: this.#block(),
      at,
    };
  }

  #event(at: Location): Statement {
    const name = this.cursor.expectKind("identifier", "an event name, which begins with a lower-case letter").text;
    return { kind: "event", name, parameters: this.#expressions.parameters(), body: this.#block(), at };
  }

  #include(at: Location): Statement {
    const { text } = this.cursor.expectKind("string", "a path in quotation marks");
    const path = new TextDecoder().decode(Uint8Array.from(text, (byte) => byte.charCodeAt(0)));
    const statement = { kind: "include", path, at } as const;
    this.includes.push(statement);
    return statement;
  }
}
