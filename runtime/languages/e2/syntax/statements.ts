import type { Cursor } from "./cursor";
import { ExpressionParser } from "./expressions";
import { type Place, refuse } from "./location";
import type { Block, Expression, Operator, Statement } from "./tree";

type Of<Kind> = Extract<Statement, { kind: Kind }>;

const UPDATES = ["++", "--", "+=", "-=", "*=", "/="];

function isAssignable(expression: Expression): boolean {
  let root = expression;
  while (root.kind === "index") root = root.target;
  return root.kind === "variable";
}

export class StatementParser {
  /** Wherever in the file they are. */
  readonly includes: Of<"include">[] = [];
  readonly #values: ExpressionParser;

  /** What follows each keyword that begins a statement. */
  readonly #forms = new Map<string, (at: Place) => Statement>([
    ["if", (at) => this.#if(at)],
    ["while", (at) => ({ kind: "while", test: this.#values.parenthesised(), body: this.#block(), at })],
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
    this.#values = new ExpressionParser(cursor, () => this.#block());
  }

  get deltas(): ReadonlySet<string> {
    return this.#values.deltas;
  }

  file(): Block {
    const body = this.#statements([]);
    return this.cursor.next.kind === "end" ? body : refuse(this.cursor.next.at, 'This "}" closes nothing');
  }

  #after(sign: string): ExpressionParser {
    this.cursor.expect(sign);
    return this.#values;
  }

  #statements(stops: readonly string[]): Block {
    const { cursor } = this;
    const isOver = (): boolean => cursor.next.kind === "end" || cursor.sign() === "}" || stops.includes(cursor.sign());
    const body: Statement[] = [];
    while (!isOver()) {
      body.push(this.#statement());
      if (!cursor.accept(",")) {
        if (!isOver() && !cursor.next.spaced) cursor.miss("a space or a comma after the statement");
      } else if (stops.length === 0 && isOver()) cursor.miss("a statement after the comma");
    }
    return body;
  }

  #braced<T>(inside: () => T): T {
    const { cursor } = this;
    const { at } = cursor.expect("{");
    const result = cursor.nested(inside);
    if (cursor.next.kind === "end") refuse(at, 'This "{" is never closed');
    cursor.expect("}");
    return result;
  }

  #block(): Block {
    return this.#braced(() => this.#statements([]));
  }

  #statement(): Statement {
    const { cursor } = this;
    const { kind, text: name, at } = cursor.next;
    const form = this.#forms.get(cursor.sign());
    if (form) return form(cursor.take().at);
    const sign = cursor.sign(1);
    if (kind !== "variable" || !UPDATES.includes(sign)) return this.#assignment(undefined, at);
    cursor.take();
    const value = sign[1] === "=" ? this.#after(sign).expression() : void cursor.tight().take();
    return { kind: "update", name, operator: sign[0] as Operator, value, at };
  }

  #declaration(declares: "local" | "const", at: Place): Statement {
    const { cursor } = this;
    if (cursor.next.kind !== "variable" || cursor.sign(1) !== "=") {
      cursor.variable();
      cursor.miss('"="');
    }
    return this.#assignment(declares, at);
  }

  /** Or else a bare expression. */
  #assignment(declares: Of<"assign">["declares"], at: Place): Statement {
    const targets: Expression[] = [];
    let value = this.#values.expression();
    while (this.cursor.sign() === "=") {
      if (!isAssignable(value))
        refuse(this.cursor.next.at, "Only a variable, or an index into one, can be assigned to");
      targets.push(value);
      value = this.#after("=").expression();
    }
    return targets.length ? { kind: "assign", declares, targets, value, at } : { kind: "expression", value, at };
  }

  #if(at: Place): Statement {
    const { cursor } = this;
    const branches: Of<"if">["branches"] = [];
    do branches.push([this.#values.parenthesised(), this.#block()]);
    while (cursor.accept("elseif"));
    if (cursor.sign() === "else" && cursor.sign(1) === "if") refuse(cursor.next.at, '"elseif" is one word');
    return { kind: "if", branches, otherwise: cursor.accept("else") && this.#block(), at };
  }

  #for(at: Place): Statement {
    const { cursor } = this;
    cursor.expect("(");
    const name = cursor.variable().text;
    const [from, to] = [this.#after("=").expression(), this.#after(",").expression()];
    const step = cursor.accept(",") && this.#values.expression();
    cursor.expect(")");
    return { kind: "for", name, from, to, step, body: this.#block(), at };
  }

  #foreach(at: Place): Statement {
    const { cursor } = this;
    cursor.expect("(");
    const key = cursor.declared();
    cursor.expect(",");
    const item = cursor.declared();
    const type = item.type ?? cursor.miss('":" and the type of the items');
    const source = this.#after("=").expression();
    cursor.expect(")");
    return { kind: "foreach", key, item: { ...item, type }, source, body: this.#block(), at };
  }

  #switch(at: Place): Statement {
    const { cursor } = this;
    const value = this.#values.parenthesised();
    const cases: Of<"switch">["cases"] = [];
    const labels = ["case", "default"];
    this.#braced(() => {
      if (!labels.includes(cursor.sign())) cursor.miss('"case" or "default"');
      while (labels.includes(cursor.sign())) {
        const label = cursor.take();
        const match = label.text === "case" ? this.#values.expression() : undefined;
        if (!match && cases.some((each) => !each.match)) refuse(label.at, "This switch already has a default");
        cursor.expect(",");
        // A case just before the default is the default, so the game does not even check it.
        if (!match || cursor.sign() !== "default") cases.push({ match, body: this.#statements(labels) });
      }
    });
    return { kind: "switch", value, cases, at };
  }

  #try(at: Place): Statement {
    const { cursor } = this;
    const body = this.#block();
    cursor.expect("catch");
    cursor.expect("(");
    const error = cursor.declared();
    cursor.expect(")");
    return { kind: "try", body, error, handler: this.#block(), at };
  }

  #return(at: Place): Statement {
    const { cursor } = this;
    const isVoid = cursor.next.kind === "word" && cursor.next.text === "void";
    if (isVoid) cursor.take();
    return { kind: "return", value: isVoid || cursor.sign() === "}" ? undefined : this.#values.expression(), at };
  }

  /** `function type receiver:name(…)`, where the type and the receiver may each be left out. */
  #function(at: Place): Statement {
    const { cursor } = this;
    const returns = ["(", ":"].includes(cursor.sign(1)) || cursor.sign() === "(" ? undefined : cursor.type();
    const receiver = cursor.sign(1) === ":" ? cursor.type() : undefined;
    if (receiver) cursor.expect(":");
    const name = cursor.expectKind("word", "a function's name, which begins with a small letter").text;
    return {
      kind: "function",
      returns,
      receiver,
      name,
      parameters: this.#values.parameters(),
      body: this.#block(),
      at,
    };
  }

  #event(at: Place): Statement {
    const name = this.cursor.expectKind("word", "an event's name").text;
    return { kind: "event", name, parameters: this.#values.parameters(), body: this.#block(), at };
  }

  #include(at: Place): Statement {
    const { text } = this.cursor.expectKind("string", "a path in quotation marks");
    const path = new TextDecoder().decode(Uint8Array.from(text, (byte) => byte.charCodeAt(0)));
    const statement = { kind: "include", path, at } as const;
    this.includes.push(statement);
    return statement;
  }
}
