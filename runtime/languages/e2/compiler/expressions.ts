import { suggest } from "../../../text/suggestions";
import { type Place, refuse } from "../syntax/location";
import type { Expression } from "../syntax/tree";
import { dispatcherFor } from "./by-name";
import { Operators } from "./operators";
import { callNamed, shortly } from "./overloads";
import { wiredTest } from "./ports";
import { inlineCall, isTriple } from "./scalars";
import type { Scope, Variable } from "./scope";
import type { Unit } from "./unit";
import { anyUnknown, expectType, flag, literal, type Outcome, sequence, UNKNOWN, type Value } from "./value";

type Of<Kind> = Extract<Expression, { kind: Kind }>;

/** Checks the expressions of one scope, and writes their JavaScript. */
export class Expressions {
  constructor(
    private readonly unit: Unit,
    private readonly scope: Scope,
    private readonly lambda: (node: Of<"lambda">) => Value,
  ) {}

  operators(at: Place): Operators {
    return new Operators(this.unit, this.scope.frame, at);
  }

  variable(name: string, at: Place): Variable {
    const found = this.scope.find(name);
    if (found) return found;
    const known = [...new Set([...this.scope.variables.keys(), ...this.unit.globals.variables.keys()])];
    return refuse(at, `${name} has no value yet. ${known.length ? suggest(name, known) : ""}`.trim());
  }

  test(node: Expression): string {
    return this.operators(node.at).truth(this.value(node));
  }

  number(node: Expression): string {
    const { type, code } = this.value(node);
    expectType(type, "number", "This", node.at);
    return code;
  }

  value(node: Expression): Value {
    const outcome = this.outcome(node);
    if (outcome.type !== undefined && outcome.type !== "never") return outcome as Value;
    return refuse(node.at, `This gives no value${node.kind === "invoke" ? ". Name its type, as in F()[number]" : ""}`);
  }

  outcome(node: Expression): Outcome {
    const { unit } = this;
    const { at } = node;
    switch (node.kind) {
      case "number":
        return this.#numeral(node);
      case "string":
        return { type: "string", code: literal(node.bytes) };
      case "variable":
        return this.variable(node.name, at);
      case "constant": {
        const [found] = unit.library.lookup(node.name);
        return found ? { type: found.returns, code: unit.use(found.piece) } : unit.lack(node.name, at);
      }
      case "delta": {
        const now = this.variable(node.name, at);
        if (!now.isGlobal) refuse(at, `"$" needs a global variable, and ${node.name} is local`);
        return this.operators(at).binary(now, "-", { type: now.type, code: `${now.code}$old` });
      }
      case "triggered":
        this.variable(node.name, at);
        return flag(`(${unit.use("currentRun")}.input===${literal(node.name)})`);
      case "wired":
        return wiredTest(unit, node.name, at);
      case "negate":
        return this.operators(at).negate(this.value(node.operand));
      case "not":
        return flag(`!${this.test(node.operand)}`);
      case "binary":
        return this.#binary(node);
      case "choice":
        return this.#choice(node);
      case "call": {
        const [receiver, args] = [
          node.receiver && this.value(node.receiver),
          node.args.map((each) => this.value(each)),
        ];
        return (
          inlineCall(unit, this.scope.frame, node.name, receiver, args) ??
          callNamed(unit, node.name, receiver, args, at)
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
    }
  }

  /** With a value, it sets. */
  index({ target, key, type, at }: Of<"index">, value?: Value): Value {
    const items = type === undefined ? undefined : this.unit.typeNamed(type, at);
    return this.operators(at).index(this.value(target), this.value(key), items, value);
  }

  #numeral({ value, unit }: Of<"number">): Value {
    if (!unit) return { type: "number", code: String(value) };
    if (unit === "i") return { type: "complex", code: `[0,${value}]` };
    const parts = unit === "j" ? [0, 0, value, 0] : [0, 0, 0, value];
    return { type: "quaternion", code: `new ${this.unit.use("Quaternion")}(${parts})` };
  }

  #binary({ operator, left, right, at }: Of<"binary">): Value {
    const first = this.value(left);
    const calls = this.unit.userCalls;
    const second = this.value(right);
    // Scalars are read late, by when the script's own function may have changed what they are read from.
    const mustSettle = isTriple(first.type) && this.unit.userCalls !== calls;
    return this.operators(at).binary(mustSettle ? { type: first.type, code: first.code } : first, operator, second);
  }

  #choice({ test, ifTrue, ifFalse, at }: Of<"choice">): Value {
    let [condition, first] = [this.value(test), ifTrue && this.value(ifTrue)];
    if (!first) {
      first = { type: condition.type, code: this.scope.frame.temporary() };
      condition = { type: first.type, code: `(${first.code}=${condition.code})` };
    }
    const second = this.value(ifFalse);
    expectType(second.type, first.type, "To go with the other choice, this", ifFalse.at);
    return { type: first.type, code: `(${this.operators(at).truth(condition)}?${first.code}:${second.code})` };
  }

  #keyed({ name, entries, at }: Of<"keyed">): Value {
    const empty = callNamed(this.unit, name, undefined, [], at) as Value;
    const target = { type: empty.type, code: this.scope.frame.temporary() };
    const sets = entries.map(([keyNode, valueNode]) => {
      const [key, value] = [this.value(keyNode), this.value(valueNode)];
      return this.operators(keyNode.at).index(target, key, value.type, value).code;
    });
    return { type: target.type, code: sequence(`${target.code}=${empty.code}`, sets.join(), target.code) };
  }

  #invoke(node: Of<"invoke">): Outcome {
    const { unit } = this;
    const [callee, ...args] = [node.callee, ...node.args].map((each) => this.value(each));
    const type = unit.returnTypeNamed(node.type, node.at);
    if (anyUnknown([callee, ...args])) return UNKNOWN;
    const [types, codes] = [args.map((each) => each.type), args.map(({ code }) => code)];
    if (callee.type === "string") {
      const only = node.callee.kind === "string" ? node.callee.bytes : undefined;
      return { type, code: `${dispatcherFor(unit, types, type, only, node.at)}(${[callee.code, ...codes]})` };
    }
    expectType(callee.type, "function", "To be called, this", node.callee.at);
    unit.userCalls++;
    return {
      type,
      code: `${unit.use("lambdaBody")}(${callee.code},${literal(shortly(types))},${literal(type)})(${codes})`,
    };
  }
}
