import type { Cursor } from "./cursor";
import { refuse } from "./location";
import { type Block, type Expression, type Operator, type Parameter, PRECEDENCE } from "./tree";

const LEVELS = new Map<string, number>(
  PRECEDENCE.flatMap((signs, level) => signs.map((sign) => [sign, level] as const)),
);

const PORT_SIGNS = new Map<string, "delta" | "triggered" | "wired">([
  ["$", "delta"],
  ["~", "triggered"],
  ["->", "wired"],
]);

export class ExpressionParser {
  /** The variables that `$` is used on. */
  readonly deltas = new Set<string>();

  constructor(
    private readonly cursor: Cursor,
    /** Reads a lambda's body. */
    private readonly block: () => Block,
  ) {}

  expression(): Expression {
    const { cursor } = this;
    return cursor.nested(() => {
      const test = this.#binary(0);
      const { at } = cursor.next;
      if (cursor.accept("?:")) return { kind: "choice", test, ifFalse: this.expression(), at };
      if (!cursor.accept("?")) return test;
      const ifTrue = this.expression();
      cursor.expect(":");
      return { kind: "choice", test, ifTrue, ifFalse: this.expression(), at };
    });
  }

  parenthesised(): Expression {
    const { cursor } = this;
    cursor.expect("(");
    const value = this.expression();
    if (cursor.sign() === "=") refuse(cursor.next.at, 'An assignment is no value. To compare, write "=="');
    cursor.expect(")");
    return value;
  }

  parameters(): Parameter[] {
    const { cursor } = this;
    cursor.expect("(");
    const groups = cursor.list((): Parameter[] => {
      if (!cursor.accept("[")) return [{ variadic: Boolean(cursor.accept("...")), ...cursor.declared() }];
      const names = [cursor.variable()];
      while (!cursor.accept("]")) names.push(cursor.variable());
      const type = cursor.accept(":") && cursor.type();
      return names.map(({ text: name, at }) => ({ name, type, at, variadic: false }));
    });
    const all = groups.flat();
    const early = all.slice(0, -1).find(({ variadic }) => variadic);
    return early ? refuse(early.at, 'Only the last parameter may have "..."') : all;
  }

  #binary(loosest: number): Expression {
    const { cursor } = this;
    let left = this.#unary();
    for (let level = LEVELS.get(cursor.sign()) ?? -1; level >= loosest; level = LEVELS.get(cursor.sign()) ?? -1) {
      const { text, at } = cursor.take();
      const right = cursor.nested(() => this.#binary(level + 1));
      left = { kind: "binary", operator: text as Operator, left, right, at };
    }
    return left;
  }

  #unary(): Expression {
    const { cursor } = this;
    if (!["+", "-", "!"].includes(cursor.sign())) return this.#postfix();
    const { text, at } = cursor.take();
    cursor.tight();
    if (text === "!") return { kind: "not", operand: cursor.nested(() => this.#unary()), at };
    return text === "-" ? { kind: "negate", operand: this.#postfix(), at } : this.#postfix();
  }

  #postfix(): Expression {
    const { cursor } = this;
    for (let target = this.#primary(); ; ) {
      const { spaced, at } = cursor.next;
      if (cursor.sign() === "[") {
        cursor.tight().take();
        const key = this.expression();
        const type = cursor.accept(",") && cursor.type();
        cursor.expect("]");
        target = { kind: "index", target, key, type, at };
      } else if (!spaced && cursor.accept(":")) {
        if (cursor.next.at.line > at.line) refuse(at, 'This ":" needs a method after it, on the same line');
        const name = cursor.expectKind("word", 'a method (the ":" of a choice needs a space before it)');
        if (name.spaced) refuse(name.at, 'No space may come between ":" and a method');
        target = { kind: "call", receiver: target, name: name.text, args: this.#arguments(), at: name.at };
      } else if (!spaced && cursor.sign() === "(") {
        const args = this.#arguments();
        const type = cursor.accept("[") && cursor.type();
        if (type) cursor.expect("]");
        return { kind: "invoke", callee: target, args, type, at };
      } else return target;
    }
  }

  #arguments<T = Expression>(item = () => this.expression() as T): T[] {
    const { cursor } = this;
    if (cursor.sign() === "(") cursor.tight().take();
    else cursor.miss(`"(" after a function's name (that of a variable begins with a capital)`);
    return cursor.list(item);
  }

  #collection(): Expression {
    const { cursor } = this;
    const { text: name, at } = cursor.take();
    const items = this.#arguments(() => [this.expression(), cursor.accept("=") && this.expression()] as const);
    const odd = items.find(([, value]) => !value !== !items[0][1]);
    if (odd) refuse(odd[0].at, "Either every item has a key, or none has");
    return items[0]?.[1]
      ? { kind: "keyed", name, entries: items as [Expression, Expression][], at }
      : { kind: "call", name, args: items.map(([item]) => item), at };
  }

  #primary(): Expression {
    const { cursor } = this;
    const { kind, text, at } = cursor.next;
    if (cursor.sign() === "(") return this.parenthesised();
    if (kind === "word" && (text === "array" || text === "table")) return this.#collection();
    if (cursor.accept("function")) return { kind: "lambda", parameters: this.parameters(), body: this.block(), at };
    if (["true", "false"].includes(cursor.sign())) refuse(at, "E2 has no true or false. Write 1 or 0");
    const port = PORT_SIGNS.get(cursor.sign());
    if (!port && (kind === "sign" || kind === "end")) cursor.miss("a value");
    cursor.take();
    if (port === "delta") this.deltas.add(cursor.next.text);
    if (port) return { kind: port, name: cursor.tight().variable().text, at };
    if (kind === "word") return { kind: "call", name: text, args: this.#arguments(), at };
    if (kind === "string") return { kind, bytes: text, at };
    if (kind === "variable" || kind === "constant") return { kind, name: text, at };
    const unit = (["i", "j", "k"] as const).find((each) => text.endsWith(each));
    return { kind: "number", value: Number(unit ? text.slice(0, -1) : text), unit, at };
  }
}
