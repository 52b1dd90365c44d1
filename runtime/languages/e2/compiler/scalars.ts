/**
 * Compiles arithmetic on vectors and angles without allocating intermediate values. An allocated vector uses its own
 * methods, which have fast paths in the interpreter that reuse temporaries. Angles and `vec(X, Y, Z)` expressions are
 * kept as three scalars.
 */
import type { FunctionState } from "./scope";
import type { CompilationUnit } from "./unit";
import { type Scalars, type StaticType, sequence, type Value } from "./value";

const TRIPLES = {
  vector: { constructorName: "vec", declaration: "Vector", fields: ["x", "y", "z"] },
  angle: { constructorName: "ang", declaration: "Angle", fields: ["pitch", "yaw", "roll"] },
};

type Triple = keyof typeof TRIPLES;

export const isTriple = (type: StaticType): type is Triple => Object.hasOwn(TRIPLES, type);

function inTemporaries(func: FunctionState, codes: readonly string[]): Scalars {
  const parts = codes.map((code) => (/^[\d.]+$/.test(code) ? code : func.temporary()));
  return { setup: codes.flatMap((code, i) => (parts[i] === code ? [] : `${parts[i]}=${code}`)), parts };
}

/** The three components of a vector or an angle. A number is repeated three times. */
export function scalarsOf(func: FunctionState, { type, code, scalars }: Value): Scalars {
  if (scalars) return scalars;
  const { setup, parts } = inTemporaries(func, [code]);
  const [name] = parts;
  return {
    setup,
    parts: isTriple(type) ? TRIPLES[type].fields.map((field) => `${name}.${field}`) : [name, name, name],
  };
}

export function tripleOf(unit: CompilationUnit, type: Triple, scalars: Scalars): Value {
  return {
    type,
    scalars,
    code: sequence(...scalars.setup, `new ${unit.use(TRIPLES[type].declaration)}(${scalars.parts})`),
  };
}

export function pairwise(func: FunctionState, left: Value, operator: string, right: Value): Scalars {
  const [p, q] = [scalarsOf(func, left), scalarsOf(func, right)];
  return { setup: [...p.setup, ...q.setup], parts: p.parts.map((part, i) => `(${part}${operator}${q.parts[i]})`) };
}

const METHODS: Record<string, string> = { "+": "add", "-": "sub", "*": "mul", "/": "div" };

const isAllocatedVector = ({ type, scalars }: Value): boolean => type === "vector" && !scalars;

/** One operand has the type `type`. The other has the same type, or is a number. */
export function arithmetic(
  unit: CompilationUnit,
  func: FunctionState,
  type: Triple,
  [left, right]: Value[],
  operator: string,
): Value {
  if (isAllocatedVector(left) || (isAllocatedVector(right) && left.type === "vector"))
    return { type, code: `${left.code}.${METHODS[operator]}(${right.code})` };
  if (!isAllocatedVector(right) || !["+", "*"].includes(operator))
    return tripleOf(unit, type, pairwise(func, left, operator, right));
  const { setup, parts } = inTemporaries(func, [left.code]);
  return { type, code: sequence(...setup, `${right.code}.${METHODS[operator]}(${parts})`) };
}

/** The return types of the E2 vector methods that compile directly to script API methods, by signature. */
const NATIVE_METHODS = new Map<string, StaticType>([
  ["length()", "number"],
  ["dot(vector)", "number"],
  ["cross(vector)", "vector"],
]);

/** Inlines constructors such as `vec(X, Y, Z)` and accessors such as `V:x()`. Returns undefined for any other call. */
export function inlineCall(
  unit: CompilationUnit,
  func: FunctionState,
  name: string,
  receiver: Value | undefined,
  args: Value[],
): Value | undefined {
  if (unit.functions.has(name) || (!receiver && unit.library.api.hides(name))) return undefined;
  if (receiver) {
    const returnType = receiver.type === "vector" && NATIVE_METHODS.get(`${name}(${args.map(({ type }) => type)})`);
    if (returnType) return { type: returnType, code: `${receiver.code}.${name}(${args.map(({ code }) => code)})` };
    const index = isTriple(receiver.type) && args.length === 0 ? TRIPLES[receiver.type].fields.indexOf(name) : -1;
    if (index < 0) return undefined;
    const { code, scalars } = receiver;
    return { type: "number", code: scalars ? sequence(...scalars.setup, scalars.parts[index]) : `${code}.${name}` };
  }
  const type = (["vector", "angle"] as const).find((each) => TRIPLES[each].constructorName === name);
  if (!type || args.length !== 3 || args.some((each) => each.type !== "number")) return undefined;
  return tripleOf(
    unit,
    type,
    inTemporaries(
      func,
      args.map(({ code }) => code),
    ),
  );
}
