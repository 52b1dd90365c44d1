/** A script's `@inputs` and `@outputs`, as the engine's ports. */
import { IDENTIFIER } from "../../../../engine/math/value-schemas";
import { Limit } from "../../../protocol/index";
import type { Directives } from "../syntax/directives";
import { type Place, refuse } from "../syntax/location";
import type { Unit } from "./unit";
import { flag, literal, type Value } from "./value";

type Global = Unit["allGlobals"][number];

/** An output that has an input's name is the signal of that name and this. */
const OUTPUT_SUFFIX = "_out";

/** How a type crosses a port: the port's first value, and the code for a value on its way in and out. */
interface Crossing {
  readonly blank: string;
  readonly take: string;
  readonly give: string;
}

function crossingOf(unit: Unit, { name, type, code }: Global, side: "take" | "give"): Crossing {
  const through = (blank: string, taker: string | undefined, giver: string | undefined, more = ""): Crossing => ({
    blank,
    take: taker && side === "take" ? `${unit.use(taker)}($value${more})` : "$value",
    give: giver && side === "give" ? `${unit.use(giver)}(${code}${more})` : code,
  });
  if (type === "number") return through("0", undefined, undefined);
  if (type === "vector" || type === "angle")
    return through(type === "vector" ? "vec()" : "ang()", undefined, undefined);
  if (type === "entity") return through("null", undefined, "entityBody");
  if (type === "wirelink") return through('""', "wirelinkTo", "wirelinkTarget");
  if (type === "string") return through('""', "bytesFromPort", "textForPort", `,${literal(name)}`);
  return through('""', "jsonFromPort", "jsonForPort", `,${literal(name)},${literal(type)}`);
}

const fieldsOf = ({ name, type, code }: Global, { blank }: Crossing): string =>
  `name:${literal(name)},type:${literal(type)},initial:${blank},read:()=>${code},write($value){${code}=$value}`;

export interface Ports {
  readonly inlets: string[];
  readonly outlets: string[];
  /** Those that the engine has no room for, or cannot name. They are plain variables. */
  readonly unported: Global[];
}

export function portsCode(unit: Unit, inputs: Global[], outputs: Global[], trigger: Directives["trigger"]): Ports {
  const ports: Ports = { inlets: [], outlets: [], unported: [] };
  const fits = (each: Global, signal: string): boolean => {
    const hasRoom = ports.inlets.length + ports.outlets.length < Limit.Ports && IDENTIFIER.test(signal);
    if (!hasRoom) ports.unported.push(each);
    return hasRoom;
  };
  for (const each of inputs) {
    if (!fits(each, each.name)) continue;
    const crossing = crossingOf(unit, each, "take");
    const triggers = trigger === "all" || (trigger !== "none" && trigger?.has(each.name));
    const change = `change($value){${unit.assignment(each.name, each, "$value")}}`;
    ports.inlets.push(`{${fieldsOf(each, crossing)},triggers:${triggers},fromPort:$value=>${crossing.take},${change}}`);
  }
  const [isInput, taken] = [new Set(inputs), new Set([...inputs, ...outputs].map(({ name }) => name))];
  for (const each of outputs) {
    let signal = each.name;
    while (isInput.has(each) && taken.has(signal)) signal += OUTPUT_SUFFIX;
    if (!fits(each, signal)) continue;
    taken.add(signal);
    const crossing = crossingOf(unit, each, "give");
    ports.outlets.push(`{${fieldsOf(each, crossing)},signal:${literal(signal)},toPort:()=>${crossing.give}}`);
  }
  return ports;
}

/** `->Name`: whether an input has a wire or a value from outside; or how many wires an output has. */
export function wiredTest(unit: Unit, name: string, at: Place): Value {
  const isIn = (list: "inputs" | "outputs"): boolean =>
    [...unit.files.values()].some(({ directives }) => directives[list].has(name));
  if (!isIn("inputs") && !isIn("outputs")) refuse(at, `"->" needs an input or an output, and ${name} is neither`);
  const count = `${unit.use("wireEnds")}(${literal(isIn("inputs") ? "inputs" : "outputs")},${literal(name)}).length`;
  return isIn("inputs") ? flag(`(${count}>0)`) : { type: "number", code: count };
}
