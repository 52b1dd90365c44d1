/**
 * Arithmetic on vectors and angles, with nothing allocated for what is in between. Vectors use their own methods,
 * which the interpreter does itself, reusing each temporary. Angles, and what is written out as `vec(X, Y, Z)`,
 * stay in scalars.
 */
import type { Frame } from "./scope";
import type { Unit } from "./unit";
import { type Found, type Scalars, sequence, type Value } from "./value";

const TRIPLES = {
  vector: { maker: "vec", piece: "Vector", fields: ["x", "y", "z"] },
  angle: { maker: "ang", piece: "Angle", fields: ["pitch", "yaw", "roll"] },
};

type Triple = keyof typeof TRIPLES;

export const isTriple = (type: Found): type is Triple => Object.hasOwn(TRIPLES, type);

function held(frame: Frame, codes: readonly string[]): Scalars {
  const parts = codes.map((code) => (/^[\d.]+$/.test(code) ? code : frame.temporary()));
  return { setup: codes.flatMap((code, i) => (parts[i] === code ? [] : `${parts[i]}=${code}`)), parts };
}

/** A number stands for three of itself. */
export function scalarsOf(frame: Frame, { type, code, scalars }: Value): Scalars {
  if (scalars) return scalars;
  const { setup, parts } = held(frame, [code]);
  const [name] = parts;
  return {
    setup,
    parts: isTriple(type) ? TRIPLES[type].fields.map((field) => `${name}.${field}`) : [name, name, name],
  };
}

export function tripleOf(unit: Unit, type: Triple, scalars: Scalars): Value {
  return { type, scalars, code: sequence(...scalars.setup, `new ${unit.use(TRIPLES[type].piece)}(${scalars.parts})`) };
}

export function pairwise(frame: Frame, left: Value, sign: string, right: Value): Scalars {
  const [p, q] = [scalarsOf(frame, left), scalarsOf(frame, right)];
  return { setup: [...p.setup, ...q.setup], parts: p.parts.map((part, i) => `(${part}${sign}${q.parts[i]})`) };
}

const METHODS: Record<string, string> = { "+": "add", "-": "sub", "*": "mul", "/": "div" };

const isMadeVector = ({ type, scalars }: Value): boolean => type === "vector" && !scalars;

/** One operand is of the type, and the other is too, or is a number. */
export function arithmetic(unit: Unit, frame: Frame, type: Triple, [left, right]: Value[], sign: string): Value {
  if (isMadeVector(left) || (isMadeVector(right) && left.type === "vector"))
    return { type, code: `${left.code}.${METHODS[sign]}(${right.code})` };
  if (!isMadeVector(right) || !["+", "*"].includes(sign))
    return tripleOf(unit, type, pairwise(frame, left, sign, right));
  const { setup, parts } = held(frame, [left.code]);
  return { type, code: sequence(...setup, `${right.code}.${METHODS[sign]}(${parts})`) };
}

/** E2's methods of a vector that are the script API's: their arguments' types, and their result's. */
const SAME_METHODS = new Map<string, Found>([
  ["length()", "number"],
  ["dot(vector)", "number"],
  ["cross(vector)", "vector"],
]);

/** `vec(X, Y, Z)`, `V:x()` and their kin. Undefined for any other call. */
export function inlineCall(
  unit: Unit,
  frame: Frame,
  name: string,
  receiver: Value | undefined,
  args: Value[],
): Value | undefined {
  if (unit.functions.has(name)) return undefined;
  if (receiver) {
    const gives = receiver.type === "vector" && SAME_METHODS.get(`${name}(${args.map(({ type }) => type)})`);
    if (gives) return { type: gives, code: `${receiver.code}.${name}(${args.map(({ code }) => code)})` };
    const index = isTriple(receiver.type) && args.length === 0 ? TRIPLES[receiver.type].fields.indexOf(name) : -1;
    if (index < 0) return undefined;
    const { code, scalars } = receiver;
    return { type: "number", code: scalars ? sequence(...scalars.setup, scalars.parts[index]) : `${code}.${name}` };
  }
  const type = (["vector", "angle"] as const).find((each) => TRIPLES[each].maker === name);
  if (!type || args.length !== 3 || args.some((each) => each.type !== "number")) return undefined;
  return tripleOf(
    unit,
    type,
    held(
      frame,
      args.map(({ code }) => code),
    ),
  );
}
