import { type Place, refuse } from "../syntax/location";
import type { Block, Expression, Statement } from "../syntax/tree";
import { Expressions } from "./expressions";
import { findOperator } from "./overloads";
import { type Compiled, Routines } from "./routines";
import type { Scope } from "./scope";
import type { Unit } from "./unit";
import { anyUnknown, expectType, literal, type Value } from "./value";

type Of<Kind> = Statement & { kind: Kind };

/** Checks statements, and writes their JavaScript. */
export class Statements {
  readonly #routines: Routines;

  constructor(private readonly unit: Unit) {
    this.#routines = new Routines(unit, (body, scope) => this.block(body, scope));
  }

  /** As in the game, what can never be reached is not looked at. */
  block(body: Block, scope: Scope): Compiled {
    let code = "";
    for (const node of body) {
      scope.frame.beginStatement();
      const compiled = this.#statement(node, scope);
      const own = typeof compiled === "string" ? { code: compiled } : compiled;
      code += this.unit.mark(node.at) + own.code;
      if (own.ends) return { code, ends: own.ends };
    }
    return { code };
  }

  #in(scope: Scope): Expressions {
    return new Expressions(this.unit, scope, (node) => this.#routines.lambda(node, scope));
  }

  #statement(node: Statement, scope: Scope): Compiled | string {
    const values = this.#in(scope);
    switch (node.kind) {
      case "expression": {
        const { type, code } = values.outcome(node.value);
        return { code: `${code};`, ends: type === "never" ? "return" : undefined };
      }
      case "assign":
        return this.#assign(node, scope);
      case "update": {
        const { name, operator, at, value: right = { kind: "number", value: 1, at } } = node;
        const value = values.value({ kind: "binary", operator, left: { kind: "variable", name, at }, right, at });
        return this.#store(name, value, scope, at);
      }
      case "if":
        return this.#if(node, scope);
      case "while":
        return `while(${values.test(node.test)}){${this.block(node.body, scope.inner("break", "continue")).code}}`;
      case "do": {
        const test = this.unit.mark(node.test.at) + values.test(node.test);
        return `do{${this.block(node.body, scope.inner("break", "continue")).code}}while(${test});`;
      }
      case "for":
        return this.#for(node, scope);
      case "foreach":
        return this.#foreach(node, scope);
      case "switch":
        return this.#switch(node, scope);
      case "try": {
        const { name, type = "string", at } = node.error;
        expectType(this.unit.typeNamed(type, at), "string", "An error", at);
        const [body, inner] = [this.block(node.body, scope.inner()).code, scope.inner()];
        const error = `let ${this.unit.declare(inner, { name, type: "string" }).code}=${this.unit.use("caughtMessage")}($error);`;
        return `try{${body}}catch($error){${error}${this.block(node.handler, inner).code}}`;
      }
      case "break":
      case "continue":
        return { code: scope.jumps.includes(node.kind) ? `${node.kind};` : "", ends: "jump" };
      case "return": {
        const { routine } = scope.frame;
        if (!routine) refuse(node.at, 'Only a function can "return". To end the run, call exit()');
        const value = node.value && values.value(node.value);
        routine.returns ??= value?.type;
        expectType(value?.type, routine.returns, "The result", node.at);
        return { code: `return ${value?.code ?? ""};`, ends: "return" };
      }
      case "function":
        return this.#routines.define(node);
      case "event":
        this.#routines.event(node);
        return "";
      case "include":
        return `${this.#routines.include(node.path, node.at)}();`;
    }
  }

  /** A variable that is not there yet becomes a global. */
  #store(name: string, value: Value, scope: Scope, at: Place): string {
    const { unit } = this;
    const variable = scope.find(name) ?? unit.declare(unit.globals, { name, type: value.type });
    if (variable.isConstant) refuse(at, `${name} is a constant`);
    expectType(value.type, variable.type, `A value for ${name}`, at);
    return unit.assignment(name, variable, value.code);
  }

  #assign({ declares, targets, value: source }: Of<"assign">, scope: Scope): string {
    const values = this.#in(scope);
    const { type, code } = values.value(source);
    const isSimple = targets.length === 1 && targets[0].kind === "variable";
    const value = { type, code: isSimple ? code : scope.frame.temporary() };
    const store = (target: Expression, i: number): string => {
      if (target.kind === "index") return `${values.index(target, value).code};`;
      const { name, at } = target as Expression & { name: string };
      if (!declares || i > 0) return this.#store(name, value, scope, at);
      const old = scope.variables.get(name);
      if (old && (old.isConstant || declares === "const")) refuse(at, `${name} is already declared here`);
      const variable = this.unit.declare(scope, { name, type }, declares === "const");
      return `${variable.isGlobal ? "" : "let "}${variable.code}=${value.code};`;
    };
    return (isSimple ? "" : `${value.code}=${code};`) + targets.map(store).join("");
  }

  #if({ branches, otherwise }: Of<"if">, scope: Scope): Compiled {
    const arms = branches.map(([test, body]) => {
      const head = `${this.unit.mark(test.at)}if(${this.#in(scope).test(test)})`;
      return { head, ...this.block(body, scope.inner()) };
    });
    if (otherwise) arms.push({ head: "", ...this.block(otherwise, scope.inner()) });
    const ends = arms.every((arm) => arm.ends === "return") ? "return" : "jump";
    return {
      code: arms.map(({ head, code }) => `${head}{${code}}`).join("else "),
      ends: otherwise && arms.every((arm) => arm.ends) ? ends : undefined,
    };
  }

  /** The limits are worked out once, and a change to the variable does not move the count. */
  #for({ name, from, to, step, body }: Of<"for">, scope: Scope): string {
    const [values, inner] = [this.#in(scope), scope.inner("break", "continue")];
    const [count, last, by] = ["count", "last", "by"].map((stem) => this.unit.fresh(stem));
    const start = `let ${count}=${values.number(from)},${last}=${values.number(to)},${by}=${step ? values.number(step) : 1}`;
    const test = step ? `${by}>=0?${count}<=${last}:${count}>=${last}` : `${count}<=${last}`;
    const { code } = this.unit.declare(inner, { name, type: "number" });
    return `for(${start};${test};${count}+=${by}){let ${code}=${count};${this.block(body, inner).code}}`;
  }

  #foreach({ key, item, source: sourceNode, body, at }: Of<"foreach">, scope: Scope): string {
    const { unit } = this;
    const [source, inner] = [this.#in(scope).value(sourceNode), scope.inner("break", "continue")];
    const keys = unit.typeNamed(key.type ?? (source.type === "table" ? "string" : "number"), key.at);
    const items = unit.typeNamed(item.type, item.at);
    const found = findOperator(unit, "each", [source.type, keys], items);
    if (!found && !anyUnknown([source])) unit.lack(`foreach(${keys}, ${items} = ${source.type})`, at);
    const pairs = found && `${unit.use(found.piece)}(${source.code},${literal(keys)},${literal(items)})`;
    // The source of a missing function may be a table or an array.
    const keyType = anyUnknown([source]) && !key.type ? "unknown" : keys;
    const names = [
      { ...key, type: keyType },
      { ...item, type: items },
    ].map((each) => unit.declare(inner, each).code);
    return `for(let[${names}]of ${pairs}){${this.block(body, inner).code}}`;
  }

  /** Wherever the default is written, it comes last. */
  #switch({ value: subject, cases }: Of<"switch">, scope: Scope): Compiled {
    const values = this.#in(scope);
    const { type, code } = values.value(subject);
    const value = { type, code: this.unit.fresh("subject") };
    const arms = cases
      .toSorted((p, q) => Number(!p.match) - Number(!q.match))
      .map(({ match, body }) => ({
        head: match ? `case ${values.operators(match.at).equal(value, values.value(match))}` : "default",
        ...this.block(body, scope.inner("break")),
      }));
    const returns = cases.some(({ match }) => !match) && arms.every(({ ends }) => ends === "return");
    return {
      code: `{const ${value.code}=${code};switch(true){${arms.map((arm) => `${arm.head}:{${arm.code}}`).join("")}}}`,
      ends: returns ? "return" : undefined,
    };
  }
}
