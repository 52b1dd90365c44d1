import { type Place, refuse } from "../syntax/location";
import type { Operator } from "../syntax/tree";
import { emitCall, findOperator } from "./overloads";
import { arithmetic, isTriple, pairwise, scalarsOf, tripleOf } from "./scalars";
import type { Frame } from "./scope";
import type { Unit } from "./unit";
import { anyUnknown, expectType, flag, sequence, UNKNOWN, type Value } from "./value";

const ARITHMETIC = ["+", "-", "*", "/"];
const COMPARISONS = ["<", ">", "<=", ">="];
const IN_JAVASCRIPT: Partial<Record<Operator, string>> = { "^": "**", "&&": "&", "||": "|", "^^": "^" };

/** The operators, for one place in a script. */
export class Operators {
  constructor(
    private readonly unit: Unit,
    private readonly frame: Frame,
    private readonly at: Place,
  ) {}

  /** As a JavaScript boolean. Not-a-number is true. */
  truth(value: Value): string {
    const { type, code, test } = value;
    if (test) return test;
    if (type === "number" || type === "string") return `(${code}!==${type === "number" ? "0" : '""'})`;
    if (!isTriple(type)) return `(${this.#fromLibrary("is", [value]).code}!==0)`;
    const { setup, parts } = scalarsOf(this.frame, value);
    return sequence(...setup, parts.map((part) => `${part}!==0`).join("||"));
  }

  negate(value: Value): Value {
    if (value.type === "number") return { type: "number", code: `(-${value.code})` };
    if (!isTriple(value.type)) return this.#fromLibrary("-", [value]);
    const { setup, parts } = scalarsOf(this.frame, value);
    return tripleOf(this.unit, value.type, { setup, parts: parts.map((part) => `(-${part})`) });
  }

  equal(left: Value, right: Value): string {
    expectType(right.type, left.type, "To be compared, this", this.at);
    if (anyUnknown([left, right])) return "false";
    if (isTriple(left.type)) {
      const { setup, parts } = pairwise(this.frame, left, "===", right);
      return sequence(...setup, parts.join("&&"));
    }
    const own = findOperator(this.unit, "==", [left.type, right.type]);
    return own ? `(${emitCall(this.unit, own, [left, right]).code}!==0)` : `(${left.code}===${right.code})`;
  }

  binary(left: Value, sign: Operator, right: Value): Value {
    if (sign === "&" || sign === "|") return flag(`(${this.truth(left)}${sign}${sign}${this.truth(right)})`);
    if (sign === "==" || sign === "!=") return flag(`${sign === "==" ? "" : "!"}${this.equal(left, right)}`);
    const types = [left.type, right.type];
    if (types.every((type) => type === "number")) return this.#ofNumbers(left.code, sign, right.code);
    const triple = types.find(isTriple);
    if (triple && ARITHMETIC.includes(sign) && types.every((type) => type === triple || type === "number"))
      return arithmetic(this.unit, this.frame, triple, [left, right], sign);
    return this.#fromLibrary(sign, [left, right]);
  }

  /** `target[key, type]`, read or, with a value, set. */
  index(target: Value, key: Value, items: Value["type"] | undefined, value?: Value): Value {
    if (value && items) expectType(value.type, items, "The value", this.at);
    const values = value ? [target, key, value] : [target, key];
    if (anyUnknown(values) || items === "unknown") return { ...UNKNOWN, type: items ?? "unknown" };
    const types = values.map(({ type }) => type);
    const found = findOperator(this.unit, value ? "set" : "get", types, items ?? value?.type);
    if (found) return emitCall(this.unit, found, values) as Value;
    return this.unit.lack(
      `${target.type}[${key.type}${items ? `, ${items}` : ""}]${value ? ` = ${value.type}` : ""}`,
      this.at,
    );
  }

  #ofNumbers(left: string, sign: Operator, right: string): Value {
    if (COMPARISONS.includes(sign)) return flag(`(${left}${sign}${right})`);
    if (sign === "%") return { type: "number", code: `${this.unit.use("flooredRemainder")}(${left},${right})` };
    const code = sign === ">>" ? `(${left}>>>${right}|0)` : `(${left}${IN_JAVASCRIPT[sign] ?? sign}${right})`;
    return { type: "number", code };
  }

  #fromLibrary(sign: string, values: Value[]): Value {
    if (anyUnknown(values)) return UNKNOWN;
    const types = values.map(({ type }) => type);
    const found = findOperator(this.unit, sign, types);
    if (found) return emitCall(this.unit, found, values) as Value;
    if (sign === "is") return this.unit.lack(`${types[0]} as a condition`, this.at);
    return refuse(this.at, `There is no "${sign}" for ${types.join(" and ")}`);
  }
}
