import type { Operator } from "../syntax/ast";
import type { Location } from "../syntax/location";
import { emitCall, findOperator } from "./overloads";
import { arithmetic, isTriple, pairwise, scalarsOf, tripleOf } from "./scalars";
import type { FunctionState } from "./scope";
import type { CompilationUnit } from "./unit";
import { anyUnknown, fromBoolean, sequence, UNKNOWN, type Value } from "./value";

const ARITHMETIC = ["+", "-", "*", "/"];
const COMPARISONS = ["<", ">", "<=", ">="];
const JS_OPERATORS: Partial<Record<Operator, string>> = { "^": "**", "&&": "&", "||": "|", "^^": "^" };

/** Compiles the operators at one source location. */
export class OperatorCompiler {
  constructor(
    private readonly unit: CompilationUnit,
    private readonly func: FunctionState,
    private readonly at: Location,
  ) {}

  /** The value's truthiness, as a JavaScript boolean expression. NaN is true. */
  toBoolean(value: Value): string {
    const { type, code, test } = value;
    if (test) return test;
    if (type === "number" || type === "string") return `(${code}!==${type === "number" ? "0" : '""'})`;
    if (!isTriple(type)) return `(${this.#fromLibrary("is", [value]).code}!==0)`;
    const { setup, parts } = scalarsOf(this.func, value);
    return sequence(...setup, parts.map((part) => `${part}!==0`).join("||"));
  }

  negate(value: Value): Value {
    if (value.type === "number") return { type: "number", code: `(-${value.code})` };
    if (!isTriple(value.type)) return this.#fromLibrary("-", [value]);
    const { setup, parts } = scalarsOf(this.func, value);
    return tripleOf(this.unit, value.type, { setup, parts: parts.map((part) => `(-${part})`) });
  }

  equal(left: Value, right: Value): string {
    this.unit.expectType(right.type, left.type, "To be compared, the right operand", this.at);
    if (anyUnknown([left, right])) return "false";
    if (isTriple(left.type)) {
      const { setup, parts } = pairwise(this.func, left, "===", right);
      return sequence(...setup, parts.join("&&"));
    }
    const overload = findOperator(this.unit, "==", [left.type, right.type]);
    return overload ? `(${emitCall(this.unit, overload, [left, right]).code}!==0)` : `(${left.code}===${right.code})`;
  }

  binary(left: Value, operator: Operator, right: Value): Value {
    if (operator === "&" || operator === "|")
      return fromBoolean(`(${this.toBoolean(left)}${operator}${operator}${this.toBoolean(right)})`);
    if (operator === "==" || operator === "!=")
      return fromBoolean(`${operator === "==" ? "" : "!"}${this.equal(left, right)}`);
    const types = [left.type, right.type];
    if (types.every((type) => type === "number")) return this.#numeric(left.code, operator, right.code);
    if (operator === "+" && types.every((type) => type === "string"))
      return { type: "string", code: `(${left.code}+${right.code})` };
    const triple = types.find(isTriple);
    if (triple && ARITHMETIC.includes(operator) && types.every((type) => type === triple || type === "number"))
      return arithmetic(this.unit, this.func, triple, [left, right], operator);
    return this.#fromLibrary(operator, [left, right]);
  }

  /** Compiles a read of `target[key, type]`, or an assignment to it if `value` is given. */
  index(target: Value, key: Value, elementType: Value["type"] | undefined, value?: Value): Value {
    if (value && elementType && !this.unit.expectType(value.type, elementType, "The value", this.at)) return UNKNOWN;
    const values = value ? [target, key, value] : [target, key];
    if (anyUnknown(values) || elementType === "unknown") return { ...UNKNOWN, type: elementType ?? "unknown" };
    const types = values.map(({ type }) => type);
    const found = findOperator(this.unit, value ? "set" : "get", types, elementType ?? value?.type);
    if (found) return emitCall(this.unit, found, values) as Value;
    const [targetWord, keyWord, valueWord] = types.map((type) => this.unit.spell(type));
    return this.unit.recordMissing(
      `${targetWord}[${keyWord}${elementType ? `, ${this.unit.spell(elementType)}` : ""}]${value ? ` = ${valueWord}` : ""}`,
      this.at,
    );
  }

  #numeric(left: string, operator: Operator, right: string): Value {
    if (COMPARISONS.includes(operator)) return fromBoolean(`(${left}${operator}${right})`);
    if (operator === "%") return { type: "number", code: `${this.unit.use("flooredRemainder")}(${left},${right})` };
    const code =
      operator === ">>" ? `(${left}>>>${right}|0)` : `(${left}${JS_OPERATORS[operator] ?? operator}${right})`;
    return { type: "number", code };
  }

  #fromLibrary(operator: string, values: Value[]): Value {
    if (anyUnknown(values)) return UNKNOWN;
    const types = values.map(({ type }) => type);
    const found = findOperator(this.unit, operator, types);
    if (found) return emitCall(this.unit, found, values) as Value;
    const words = types.map((type) => this.unit.spell(type));
    if (operator === "is") return this.unit.recordMissing(`${words[0]} as a condition`, this.at);
    return this.unit.error(this.at, `There is no operator "${operator}" for ${words.join(" and ")}`);
  }
}
