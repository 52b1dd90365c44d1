import { type Block, type Expression, type Operator, type Parameter, PRECEDENCE } from "./ast";
import type { Cursor } from "./cursor";

const PRECEDENCE_LEVELS = new Map<string, number>(
  PRECEDENCE.flatMap((operators, level) => operators.map((symbol) => [symbol, level] as const)),
);

const PORT_OPERATORS = new Map<string, "delta" | "triggered" | "wired">([
  ["$", "delta"],
  ["~", "triggered"],
  ["->", "wired"],
]);

export class ExpressionParser {
  /** The variables to which the delta operator `$` is applied. */
  readonly deltas = new Set<string>();

  constructor(
    private readonly cursor: Cursor,
    /** Parses a lambda's body. */
    private readonly block: () => Block,
  ) {}

  expression(): Expression {
    const { cursor } = this;
    return cursor.nested(() => {
      const test = this.#binary(0);
      const { at } = cursor.next;
      if (cursor.accept("?:")) return { kind: "conditional", test, ifFalse: this.expression(), at };
      if (!cursor.accept("?")) return test;
      const ifTrue = this.expression();
      cursor.expect(":");
      return { kind: "conditional", test, ifTrue, ifFalse: this.expression(), at };
    });
  }

  parenthesised(): Expression {
    const { cursor } = this;
    cursor.expect("(");
    const value = this.expression();
    if (cursor.symbol() === "=")
      cursor.fail(cursor.next.at, 'An assignment cannot be used as a value. To compare, write "=="');
    cursor.expect(")");
    return value;
  }

  parameters(): Parameter[] {
    const { cursor } = this;
    cursor.expect("(");
    const groups = cursor.list((): Parameter[] => {
      if (!cursor.accept("[")) return [{ variadic: Boolean(cursor.accept("...")), ...cursor.typedName() }];
      const names = [cursor.newVariable()];
      while (!cursor.hasFailed && !cursor.accept("]")) names.push(cursor.newVariable());
      const type = cursor.accept(":") && cursor.type();
      return names.map(({ text: name, at }) => ({ name, type, at, variadic: false }));
    });
    const all = groups.flat();
    const misplaced = all.slice(0, -1).find(({ variadic }) => variadic);
    if (misplaced) cursor.report(misplaced.at, 'Only the last parameter may have "..."');
    return all;
  }

  #binary(minLevel: number): Expression {
    const { cursor } = this;
    let left = this.#unary();
    for (
      let level = PRECEDENCE_LEVELS.get(cursor.symbol()) ?? -1;
      level >= minLevel;
      level = PRECEDENCE_LEVELS.get(cursor.symbol()) ?? -1
    ) {
      const { text, at } = cursor.advance();
      const right = cursor.nested(() => this.#binary(level + 1));
      left = { kind: "binary", operator: text as Operator, left, right, at };
    }
    return left;
  }

  #unary(): Expression {
    const { cursor } = this;
    if (!["+", "-", "!"].includes(cursor.symbol())) return this.#postfix();
    const { text, at } = cursor.advance();
    cursor.requireNoSpace();
    if (text === "!") return { kind: "not", operand: cursor.nested(() => this.#unary()), at };
    return text === "-" ? { kind: "negate", operand: this.#postfix(), at } : this.#postfix();
  }

  #postfix(): Expression {
    const { cursor } = this;
    for (let target = this.#primary(); ; ) {
      const { hasSpaceBefore, at } = cursor.next;
      if (cursor.symbol() === "[") {
        cursor.requireNoSpace().advance();
        const key = this.expression();
        const type = cursor.accept(",") && cursor.type();
        cursor.expect("]");
        target = { kind: "index", target, key, type, at };
      } else if (!hasSpaceBefore && cursor.accept(":")) {
        if (cursor.mark("method").next.at.line > at.line)
          cursor.fail(at, 'This ":" needs a method after it, on the same line');
        if (cursor.next.kind === "variable" && cursor.symbol(1) === "(")
          cursor.failExpecting("a method name, which begins with a lower-case letter");
        const name = cursor.expectKind(
          "identifier",
          'a method name (the ":" of a conditional needs a space before it)',
        );
        if (name.hasSpaceBefore) cursor.report(name.at, 'No space is allowed between ":" and a method');
        target = { kind: "call", receiver: target, name: name.text, args: this.#arguments(), at: name.at };
      } else if (!hasSpaceBefore && cursor.symbol() === "(") {
        const args = this.#arguments();
        const type = cursor.accept("[") && cursor.type();
        if (type) cursor.expect("]");
        return { kind: "invoke", callee: target, args, type, at };
      } else return target;
    }
  }

  /** An incomplete list ends with an invalid argument, so that the call matches no overload by accident. */
  #arguments(): Expression[] {
    const args = this.#list(() => this.expression());
    return this.cursor.hasFailed ? [...args, { kind: "invalid", at: this.cursor.next.at }] : args;
  }

  #list<T>(item: () => T): T[] {
    const { cursor } = this;
    if (cursor.symbol() === "(") cursor.requireNoSpace().advance();
    else cursor.failExpecting(`"(" after a function name (a variable name begins with a capital letter)`);
    return cursor.list(item);
  }

  #collection(): Expression {
    const { cursor } = this;
    const { text: name, at } = cursor.advance();
    const items = this.#list(() => [this.expression(), cursor.accept("=") && this.expression()] as const);
    const mismatched = items.find(([, value]) => !value !== !items[0][1]);
    if (mismatched) cursor.fail(mismatched[0].at, "Either every item must have a key, or none");
    return items[0]?.[1] && !mismatched
      ? { kind: "keyed", name, entries: items as [Expression, Expression][], at }
      : { kind: "call", name, args: items.flatMap(([item, value]) => (value ? [item, value] : item)), at };
  }

  #primary(): Expression {
    const { cursor } = this;
    const { kind, text, at } = cursor.next;
    if (cursor.symbol() === "(") return this.parenthesised();
    if (kind === "identifier" && (text === "array" || text === "table")) return this.#collection();
    if (cursor.accept("function")) return { kind: "lambda", parameters: this.parameters(), body: this.block(), at };
    if (cursor.accept("true") || cursor.accept("false")) {
      cursor.report(at, "E2 has no true or false. Write 1 or 0");
      return { kind: "number", value: Number(text === "true"), at };
    }
    const port = PORT_OPERATORS.get(cursor.symbol());
    if (!port && (kind === "symbol" || kind === "invalid" || kind === "end"))
      return { kind: "invalid", at: cursor.failExpecting("a value").at };
    cursor.advance();
    if (port === "delta") this.deltas.add(cursor.next.text);
    if (port) {
      const name = cursor.requireNoSpace().mark("variable").variable();
      return { kind: port, name: name.text, nameAt: name.at, at };
    }
    if (kind === "identifier") return { kind: "call", name: text, args: this.#arguments(), at };
    if (kind === "string") return { kind, bytes: text, at };
    if (kind === "variable" || kind === "constant") return { kind, name: text, at };
    const unit = (["i", "j", "k"] as const).find((each) => text.endsWith(each));
    return { kind: "number", value: Number(unit ? text.slice(0, -1) : text), unit, at };
  }
}
