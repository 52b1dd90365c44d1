import type { Block, Expression, Statement } from "../syntax/ast";
import { ExpressionCompiler } from "./expressions";
import { type CompiledBlock, FunctionCompiler } from "./functions";
import { findOperator } from "./overloads";
import { FunctionState, Scope } from "./scope";
import type { CompilationUnit, Declaration } from "./unit";
import { anyUnknown, literal } from "./value";

type StatementOf<Kind> = Statement & { kind: Kind };

/**
 * QuickJS records no source position for a loop's own jumps, so a fault in `while (1) {}` would name the line before.
 * An expression statement has a position, and this one compiles to no instruction.
 */
const LOOP_POSITION = "0;";

/** Type-checks statements, and generates their JavaScript. */
export class StatementCompiler {
  readonly #functions: FunctionCompiler;

  constructor(private readonly unit: CompilationUnit) {
    this.#functions = new FunctionCompiler(unit, (body, scope) => this.block(body, scope));
  }

  /** As in the game, unreachable statements are not checked. */
  block(body: Block, scope: Scope, start = 0): CompiledBlock {
    const { observer } = this.unit;
    if (start === 0) observer?.block(body, scope);
    let code = "";
    for (let i = start; i < body.length; i++) {
      const node = body[i];
      observer?.statement(node, scope);
      scope.func.beginStatement();
      const compiled = this.#statement(node, scope);
      const own = typeof compiled === "string" ? { code: compiled } : compiled;
      code += this.unit.locationMarker(node.at) + own.code;
      if (!own.terminator) continue;
      if (i + 1 < body.length) observer?.unreachable(body[i + 1], () => this.block(body, scope, i + 1));
      return { code, terminator: own.terminator };
    }
    return { code };
  }

  #expressionsIn(scope: Scope): ExpressionCompiler {
    return new ExpressionCompiler(this.unit, scope, (node) => this.#functions.lambda(node, scope));
  }

  #statement(node: Statement, scope: Scope): CompiledBlock | string {
    const expressions = this.#expressionsIn(scope);
    switch (node.kind) {
      case "expression": {
        const { type, code } = expressions.valueOrVoid(node.value);
        scope.func.hasUnknownExit ||= type === "unknown";
        return { code: `${code};`, terminator: type === "never" ? "return" : undefined };
      }
      case "assign":
        return this.#assign(node, scope);
      case "update": {
        const { name, operator, at, value: right = { kind: "number", value: 1, at } } = node;
        const value = expressions.value({ kind: "binary", operator, left: { kind: "variable", name, at }, right, at });
        return this.#store({ name, type: value.type, at }, value.code, scope);
      }
      case "if":
        return this.#if(node, scope);
      case "while":
        return `${LOOP_POSITION}while(${expressions.test(node.test)}){${this.block(node.body, scope.inner("break", "continue")).code}}`;
      case "do": {
        const test = this.unit.locationMarker(node.test.at) + expressions.test(node.test);
        return `${LOOP_POSITION}do{${this.block(node.body, scope.inner("break", "continue")).code}}while(${test});`;
      }
      case "for":
        return this.#for(node, scope);
      case "foreach":
        return this.#foreach(node, scope);
      case "switch":
        return this.#switch(node, scope);
      case "try": {
        const { name, type = "string", at } = node.error;
        this.unit.expectType(this.unit.resolveType(type, at), "string", "The error variable", at);
        const [body, inner] = [this.block(node.body, scope.inner()).code, scope.inner()];
        const error = `let ${this.unit.declare(inner, { name, type: "string", at }).code}=${this.unit.use("caughtMessage")}($error);`;
        return `try{${body}}catch($error){${error}${this.block(node.handler, inner).code}}`;
      }
      case "break":
      case "continue":
        return { code: scope.jumps.includes(node.kind) ? `${node.kind};` : "", terminator: "jump" };
      case "return": {
        const { result } = scope.func;
        if (!result) this.unit.error(node.at, 'Only a function can "return". To end the run, call exit()');
        const value = node.value && expressions.value(node.value);
        if (!result) return "";
        result.returns ??= value?.type;
        this.unit.expectType(value?.type, result.returns, "The return value", node.at);
        return { code: `return ${value?.code ?? ""};`, terminator: "return" };
      }
      case "function":
        return this.#functions.define(node);
      case "event":
        this.#functions.event(node);
        return "";
      case "include":
        return `${this.#functions.include(node.path, node.at)}();`;
      case "skipped":
        scope.func.hasUnknownExit = true;
        for (const each of node.expressions) expressions.valueOrVoid(each);
        // A block without a header could be the body of a function with any return type.
        for (const body of node.blocks) this.block(body, new Scope(new FunctionState({ returns: "unknown" }), scope));
        return "";
    }
  }

  /** Assigning to an undeclared variable declares a global. */
  #store(target: Declaration, code: string, scope: Scope): string {
    const { unit } = this;
    const { name, type, at } = target;
    const variable = scope.find(name) ?? unit.declare(unit.globals, target);
    unit.observer?.reference(variable, at, "write");
    if (variable.isConstant) unit.error(at, `${name} is a constant`);
    else unit.expectType(type, variable.type, `A value for ${name}`, at);
    return unit.assignment(name, variable, code);
  }

  #assign({ declares, targets, value: source }: StatementOf<"assign">, scope: Scope): string {
    const expressions = this.#expressionsIn(scope);
    const { type, code } = this.unit.paramValues.get(source) ?? expressions.value(source);
    const isSimple = targets.length === 1 && targets[0].kind === "variable";
    const value = { type, code: isSimple ? code : scope.func.temporary() };
    const store = (target: Expression, i: number): string => {
      if (target.kind === "index") return `${expressions.index(target, value).code};`;
      const { name, at } = target as Expression & { name: string };
      const declaration = { name, type, at, initializer: source };
      if (!declares || i > 0) return this.#store(declaration, value.code, scope);
      const old = scope.variables.get(name);
      if (old && (old.isConstant || declares === "const")) this.unit.error(at, `${name} is already declared here`);
      const variable = this.unit.declare(scope, declaration, declares === "const");
      return `${variable.isGlobal ? "" : "let "}${variable.code}=${value.code};`;
    };
    return (isSimple ? "" : `${value.code}=${code};`) + targets.map(store).join("");
  }

  #if({ branches, otherwise }: StatementOf<"if">, scope: Scope): CompiledBlock {
    const arms = branches.map(([test, body]) => {
      const head = `${this.unit.locationMarker(test.at)}if(${this.#expressionsIn(scope).test(test)})`;
      return { head, ...this.block(body, scope.inner()) };
    });
    if (otherwise) arms.push({ head: "", ...this.block(otherwise, scope.inner()) });
    const terminator = arms.every((arm) => arm.terminator === "return") ? "return" : "jump";
    return {
      code: arms.map(({ head, code }) => `${head}{${code}}`).join("else "),
      terminator: otherwise && arms.every((arm) => arm.terminator) ? terminator : undefined,
    };
  }

  /** The bounds and the step are evaluated once. Assigning to the loop variable does not affect the iteration. */
  #for({ name, nameAt, from, to, step, body }: StatementOf<"for">, scope: Scope): string {
    const [expressions, inner] = [this.#expressionsIn(scope), scope.inner("break", "continue")];
    const [count, last, by] = ["count", "last", "by"].map((prefix) => this.unit.uniqueName(prefix));
    const start = `let ${count}=${expressions.number(from)},${last}=${expressions.number(to)},${by}=${step ? expressions.number(step) : 1}`;
    const test = step ? `${by}>=0?${count}<=${last}:${count}>=${last}` : `${count}<=${last}`;
    const { code } = this.unit.declare(inner, { name, type: "number", at: nameAt });
    return `for(${start};${test};${count}+=${by}){let ${code}=${count};${this.block(body, inner).code}}`;
  }

  #foreach({ key, item, source: sourceNode, body, at }: StatementOf<"foreach">, scope: Scope): string {
    const { unit } = this;
    const [source, inner] = [this.#expressionsIn(scope).value(sourceNode), scope.inner("break", "continue")];
    const keys = unit.resolveType(key.type ?? (source.type === "table" ? "string" : "number"), key.at);
    const items = unit.resolveType(item.type, item.at);
    const found = findOperator(unit, "each", [source.type, keys], items);
    if (!found && !anyUnknown([source]))
      unit.recordMissing(`foreach(${unit.spell(keys)}, ${unit.spell(items)} = ${unit.spell(source.type)})`, at, {
        isConsequence: keys === "unknown" || items === "unknown",
      });
    const pairs = found && `${unit.use(found.declaration)}(${source.code},${literal(keys)},${literal(items)})`;
    // The result of a missing function could be a table or an array, so its key type is unknown.
    const keyType = anyUnknown([source]) && !key.type ? "unknown" : keys;
    const names = [
      { ...key, type: keyType },
      { ...item, type: items },
    ].map((each) => unit.declare(inner, each).code);
    // An array pattern would iterate over each pair.
    return `for(let{0:${names[0]},1:${names[1]}}of ${pairs}){${this.block(body, inner).code}}`;
  }

  /** The default case runs last, wherever it is written. */
  #switch({ value: discriminant, cases }: StatementOf<"switch">, scope: Scope): CompiledBlock {
    const expressions = this.#expressionsIn(scope);
    const { type, code } = expressions.value(discriminant);
    const value = { type, code: this.unit.uniqueName("discriminant") };
    const arms = cases
      .toSorted((p, q) => Number(!p.match) - Number(!q.match))
      .map(({ match, body }) => ({
        head: match ? `case ${expressions.operators(match.at).equal(value, expressions.value(match))}` : "default",
        ...this.block(body, scope.inner("break")),
      }));
    const returns = cases.some(({ match }) => !match) && arms.every(({ terminator }) => terminator === "return");
    return {
      code: `{const ${value.code}=${code};switch(true){${arms.map((arm) => `${arm.head}:{${arm.code}}`).join("")}}}`,
      terminator: returns ? "return" : undefined,
    };
  }
}
