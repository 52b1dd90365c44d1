/** Generates the chip's ports from the script's `@inputs` and `@outputs`. */
import { IDENTIFIER } from "../../../../engine/math/value-schemas";
import { Limit } from "../../../protocol/index";
import type { Directives } from "../syntax/directives";
import type { Location } from "../syntax/location";
import type { CompilationUnit } from "./unit";
import { fromBoolean, literal, type Value } from "./value";

type Global = CompilationUnit["allGlobals"][number];

/** Appended to the signal name of an output that has the same name as an input. */
const OUTPUT_SUFFIX = "_out";

/** Generated code for one port: its initial value, and the conversions from and to the port's representation. */
interface PortConversion {
  readonly initial: string;
  readonly decode: string;
  readonly encode: string;
}

function conversionOf(
  unit: CompilationUnit,
  { name, type, code }: Global,
  direction: "decode" | "encode",
): PortConversion {
  const convertWith = (
    initial: string,
    decoder: string | undefined,
    encoder: string | undefined,
    extraArgs = "",
  ): PortConversion => ({
    initial,
    decode: decoder && direction === "decode" ? `${unit.use(decoder)}($value${extraArgs})` : "$value",
    encode: encoder && direction === "encode" ? `${unit.use(encoder)}(${code}${extraArgs})` : code,
  });
  if (type === "number") return convertWith("0", undefined, undefined);
  if (type === "vector" || type === "angle")
    return convertWith(type === "vector" ? "vec()" : "ang()", undefined, undefined);
  if (type === "entity") return convertWith("null", undefined, "entityBody");
  if (type === "wirelink") return convertWith('""', "wirelinkTo", "wirelinkTarget");
  if (type === "string") return convertWith('""', "bytesFromPort", "textForPort", `,${literal(name)}`);
  return convertWith('""', "jsonFromPort", "jsonForPort", `,${literal(name)},${literal(type)}`);
}

const fieldsOf = ({ name, type, code }: Global, { initial }: PortConversion): string =>
  `name:${literal(name)},type:${literal(type)},initial:${initial},read:()=>${code},write($value){${code}=$value}`;

/** Object literals for the types `InputVariable` and `OutputVariable` in library/core/run.ts. */
export interface PortsCode {
  readonly inputs: string[];
  readonly outputs: string[];
  /** The variables that exceed the port limit, or whose names are not valid port names. They stay plain variables. */
  readonly plainVariables: Global[];
}

export function portsCode(
  unit: CompilationUnit,
  inputs: Global[],
  outputs: Global[],
  trigger: Directives["trigger"],
): PortsCode {
  const ports: PortsCode = { inputs: [], outputs: [], plainVariables: [] };
  const fits = (each: Global, signal: string): boolean => {
    const hasRoom = ports.inputs.length + ports.outputs.length < Limit.Ports && IDENTIFIER.test(signal);
    if (!hasRoom) ports.plainVariables.push(each);
    return hasRoom;
  };
  for (const each of inputs) {
    if (!fits(each, each.name)) continue;
    const conversion = conversionOf(unit, each, "decode");
    const triggers = trigger === "all" || (trigger !== "none" && trigger?.has(each.name));
    const change = `change($value){${unit.assignment(each.name, each, "$value")}}`;
    ports.inputs.push(
      `{${fieldsOf(each, conversion)},triggers:${triggers},fromPort:$value=>${conversion.decode},${change}}`,
    );
  }
  const [isInput, taken] = [new Set(inputs), new Set([...inputs, ...outputs].map(({ name }) => name))];
  for (const each of outputs) {
    let signal = each.name;
    while (isInput.has(each) && taken.has(signal)) signal += OUTPUT_SUFFIX;
    if (!fits(each, signal)) continue;
    taken.add(signal);
    const conversion = conversionOf(unit, each, "encode");
    ports.outputs.push(`{${fieldsOf(each, conversion)},signal:${literal(signal)},toPort:()=>${conversion.encode}}`);
  }
  return ports;
}

/**
 * Compiles `->Name`. For an input, the result is whether it has a wire or an external value. For an output, it is the
 * number of wires.
 */
export function wiredTest(unit: CompilationUnit, name: string, at: Location): Value {
  const isIn = (list: "inputs" | "outputs"): boolean =>
    [...unit.files.values()].some(({ directives }) => directives[list].has(name));
  if (!isIn("inputs") && !isIn("outputs"))
    return unit.error(at, `"->" needs an input or an output, and ${name} is neither`, { name });
  const count = `${unit.use("wireEnds")}(${literal(isIn("inputs") ? "inputs" : "outputs")},${literal(name)}).length`;
  return isIn("inputs") ? fromBoolean(`(${count}>0)`) : { type: "number", code: count };
}
