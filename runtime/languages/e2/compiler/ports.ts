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
  /** A function that remembers the last value, and encodes only a new one. It is applied to `encode`. */
  readonly sender?: string;
}

/** Links only the library functions of one direction. */
function conversionOf(
  unit: CompilationUnit,
  { name, type, code }: Global,
  direction: "decode" | "encode",
): PortConversion {
  const call = (side: typeof direction, declaration: string, ...args: string[]): string =>
    side === direction ? `${unit.use(declaration)}(${args})` : "";
  const plain = (initial: string, encode: string): PortConversion => ({ initial, decode: "$value", encode });
  const asText = (decode: string, sender: string, encode = code): PortConversion => ({
    initial: '""',
    decode,
    encode,
    sender,
  });
  if (type === "number") return plain("0", code);
  if (type === "vector") return plain("vec()", `[${code}.x,${code}.y,${code}.z]`);
  if (type === "angle") return plain("ang()", `[${code}.pitch,${code}.yaw,${code}.roll]`);
  if (type === "entity") return plain("null", call("encode", "idForPort", code));
  if (type === "wirelink")
    return asText(
      call("decode", "wirelinkTo", "$value"),
      call("encode", "textSender"),
      call("encode", "wirelinkTarget", code),
    );
  if (type === "string")
    return asText(call("decode", "bytesFromPort", "$value"), call("encode", "textSender", literal(name)));
  const args = [literal(name), literal(type)];
  return asText(call("decode", "jsonFromPort", "$value", ...args), call("encode", "jsonSender", ...args));
}

const fieldsOf = ({ name, type, code }: Global, { initial }: PortConversion, write: string): string =>
  `name:${literal(name)},type:${literal(type)},initial:${initial},read:()=>${code},write($value){${write}}`;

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
    // As in Wiremod, the script gets a copy of an array, so that its changes to an input are undone.
    const value = each.type === "array" ? "$value.slice()" : "$value";
    const change = `change($value){${unit.assignment(each.name, each, value)}}`;
    const fields = fieldsOf(each, conversion, `${each.code}=${value}`);
    ports.inputs.push(`{${fields},triggers:${triggers},fromPort:$value=>${conversion.decode},${change}}`);
  }
  const [isInput, taken] = [new Set(inputs), new Set([...inputs, ...outputs].map(({ name }) => name))];
  for (const each of outputs) {
    let signal = each.name;
    while (isInput.has(each) && taken.has(signal)) signal += OUTPUT_SUFFIX;
    if (!fits(each, signal)) continue;
    taken.add(signal);
    const conversion = conversionOf(unit, each, "encode");
    const { encode, sender } = conversion;
    const toPort = sender ? `($send=>()=>$send(${encode}))(${sender})` : `()=>${encode}`;
    const write = unit.deltas.has(each.name) ? `${each.code}=$value` : unit.assignment(each.name, each, "$value");
    ports.outputs.push(`{${fieldsOf(each, conversion, write)},signal:${literal(signal)},toPort:${toPort}}`);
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
