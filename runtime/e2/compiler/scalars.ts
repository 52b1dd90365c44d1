/** Arithmetic on vectors and angles, done on their numbers so that only the final result is allocated. */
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

/** `vec(X, Y, Z)`, `V:x()` and their kin. Undefined for any other call. */
export function inlineCall(
  unit: Unit,
  frame: Frame,
  name: string,
  receiver: Value | undefined,
  args: Value[],
): Value | undefined {
  if (receiver) {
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
