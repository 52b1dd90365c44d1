import { suggest } from "../../../text/suggestions";
import type { Expression } from "../syntax/ast";
import type { Location } from "../syntax/location";
import { identifierFor } from "./api-names";
import { dispatcherFor } from "./dynamic-calls";
import { OperatorCompiler } from "./operators";
import { compileCall, emitCollection, typeIds } from "./overloads";
import { wiredTest } from "./ports";
import { inlineCall, isTriple } from "./scalars";
import type { Scope, Variable } from "./scope";
import { lazySelect } from "./select";
import type { CompilationUnit } from "./unit";
import {
  anyUnknown,
  fromBoolean,
  literal,
  resultOfCall,
  sequence,
  UNKNOWN,
  type Value,
  type ValueOrVoid,
} from "./value";

type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

/** Type-checks the expressions of one scope, and generates their JavaScript. */
export class ExpressionCompiler {
  constructor(
    private readonly unit: CompilationUnit,
    private readonly scope: Scope,
    private readonly lambda: (node: ExpressionOf<"lambda">) => Value,
  ) {}

  operators(at: Location): OperatorCompiler {
    return new OperatorCompiler(this.unit, this.scope.func, at);
  }

  /** `at` is where an error is reported. It differs from `nameAt` if an operator such as `$` precedes the name. */
  variable(name: string, at: Location, nameAt = at): Variable {
    const { unit, scope } = this;
    const found = scope.find(name);
    if (!found)
      return {
        ...unit.error(at, `${name} has no value yet.`, { name, hint: () => this.#hintFor(name) }),
        isGlobal: true,
      };
    unit.observer?.reference(found, nameAt, "read");
    return found;
  }

  #hintFor(name: string): string {
    const { functionNames } = this.unit.library.api;
    const spelling = functionNames.get(name) ?? functionNames.get(identifierFor(name));
    if (spelling) return `To call the game's function, write ${spelling}(…)`;
    const known = [...new Set([...this.scope.variables.keys(), ...this.unit.globals.variables.keys()])];
    return known.length ? suggest(name, known) : "";
  }

  test(node: Expression): string {
    return this.operators(node.at).toBoolean(this.value(node));
  }

  number(node: Expression): string {
    const { type, code } = this.value(node);
    this.unit.expectType(type, "number", "This expression", node.at);
    return code;
  }

  value(node: Expression): Value {
    const valueOrVoid = this.valueOrVoid(node);
    if (valueOrVoid.type !== undefined && valueOrVoid.type !== "never") return valueOrVoid as Value;
    return this.unit.error(
      node.at,
      `This expression has no value${node.kind === "invoke" ? ". State its return type, as in F()[number]" : ""}`,
    );
  }

  valueOrVoid(node: Expression): ValueOrVoid {
    const { unit } = this;
    const { at } = node;
    switch (node.kind) {
      case "number":
        return this.#numberLiteral(node);
      case "string":
        return { type: "string", code: literal(node.bytes) };
      case "variable":
        return this.variable(node.name, at);
      case "constant": {
        const [found] = unit.library.lookup(node.name);
        if (!found) return unit.recordMissing(node.name, at);
        return resultOfCall(found.returns, unit.use(found.declaration) + (found.isMember ? `.${found.name}` : ""));
      }
      case "delta": {
        const current = this.variable(node.name, at, node.nameAt);
        if (!current.isGlobal) return unit.error(at, `"$" needs a global variable, and ${node.name} is local`);
        return this.operators(at).binary(current, "-", { type: current.type, code: `${current.code}$old` });
      }
      case "triggered":
        this.variable(node.name, at, node.nameAt);
        return fromBoolean(`(${unit.use("currentRun")}.cause.input===${literal(node.name)})`);
      case "wired": {
        const port = unit.globals.find(node.name);
        if (port) unit.observer?.reference(port, node.nameAt, "read");
        return wiredTest(unit, node.name, at);
      }
      case "negate":
        return this.operators(at).negate(this.value(node.operand));
      case "not":
        return fromBoolean(`!${this.test(node.operand)}`);
      case "binary":
        return this.#binary(node);
      case "conditional":
        return this.#conditional(node);
      case "call": {
        const [receiver, args] = [
          node.receiver && this.value(node.receiver),
          node.args.map((each) => this.value(each)),
        ];
        unit.observer?.call(node, receiver, args);
        return (
          inlineCall(unit, this.scope.func, node.name, receiver, args) ??
          lazySelect(unit, this.scope.func, node.name, receiver, args) ??
          compileCall(unit, node.name, receiver, args, at)
        );
      }
      case "invoke":
        return this.#invoke(node);
      case "index":
        return this.index(node);
      case "keyed":
        return this.#keyed(node);
      case "lambda":
        return this.lambda(node);
      case "invalid":
        return UNKNOWN;
    }
  }

  /** Compiles an indexed read, or an indexed assignment if `value` is given. */
  index({ target, key, type, at }: ExpressionOf<"index">, value?: Value): Value {
    const items = type === undefined ? undefined : this.unit.resolveType(type, at);
    return this.operators(at).index(this.value(target), this.value(key), items, value);
  }

  #numberLiteral({ value, unit }: ExpressionOf<"number">): Value {
    if (!unit) return { type: "number", code: String(value) };
    if (unit === "i") return { type: "complex", code: `[0,${value}]` };
    const parts = unit === "j" ? [0, 0, value, 0] : [0, 0, 0, value];
    return { type: "quaternion", code: `new ${this.unit.use("Quaternion")}(${parts})` };
  }

  #binary({ operator, left, right, at }: ExpressionOf<"binary">): Value {
    const first = this.value(left);
    const calls = this.unit.userCallCount;
    const second = this.value(right);
    // The scalar form is evaluated after the right operand, whose call of a user function may have mutated the vector.
    const mustAllocate = isTriple(first.type) && this.unit.userCallCount !== calls;
    return this.operators(at).binary(mustAllocate ? { type: first.type, code: first.code } : first, operator, second);
  }

  #conditional({ test, ifTrue, ifFalse, at }: ExpressionOf<"conditional">): Value {
    let [condition, first] = [this.value(test), ifTrue && this.value(ifTrue)];
    if (!first) {
      first = { type: condition.type, code: this.scope.func.temporary() };
      condition = { type: first.type, code: `(${first.code}=${condition.code})` };
    }
    const second = this.value(ifFalse);
    if (!this.unit.expectType(second.type, first.type, "To match the other branch, this expression", ifFalse.at))
      return UNKNOWN;
    return { type: first.type, code: `(${this.operators(at).toBoolean(condition)}?${first.code}:${second.code})` };
  }

  #keyed({ name, entries }: ExpressionOf<"keyed">): Value {
    const empty = emitCollection(this.unit, name, []);
    const target = { type: empty.type, code: this.scope.func.temporary() };
    const sets = entries.map(([keyNode, valueNode]) => {
      const [key, value] = [this.value(keyNode), this.value(valueNode)];
      return this.operators(keyNode.at).index(target, key, value.type, value).code;
    });
    return { type: target.type, code: sequence(`${target.code}=${empty.code}`, sets.join(), target.code) };
  }

  #invoke(node: ExpressionOf<"invoke">): ValueOrVoid {
    const { unit } = this;
    const [callee, ...args] = [node.callee, ...node.args].map((each) => this.value(each));
    const type = unit.resolveReturnType(node.type, node.at);
    if (anyUnknown([callee, ...args])) return UNKNOWN;
    const [types, codes] = [args.map((each) => each.type), args.map(({ code }) => code)];
    if (callee.type === "string") {
      const literalName = node.callee.kind === "string" ? node.callee.bytes : undefined;
      const dispatcher = dispatcherFor(unit, types, type, literalName, node.at);
      return resultOfCall(type, `${dispatcher}(${[callee.code, ...codes]})`);
    }
    if (!unit.expectType(callee.type, "function", "To be called, this expression", node.callee.at)) return UNKNOWN;
    unit.userCallCount++;
    const body = `${unit.use("lambdaBody")}(${callee.code},${literal(typeIds(types))},${literal(type)})`;
    return resultOfCall(type, `${body}(${codes})`);
  }
}
