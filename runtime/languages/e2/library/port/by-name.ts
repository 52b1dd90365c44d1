/** Access to the chip's own ports by name, and to the other ends of their wires. */
import { bodyWithId, host } from "../core/bridge";
import { scriptState } from "../core/run";
import { defaultValue, type E2Array, type Entity, type TypeName } from "../core/values";

/** The ids of the bodies at the other ends of a port's wires. */
export function wireEnds(side: "inputs" | "outputs", name: string): number[] {
  const { script } = scriptState;
  const index = script[side].findIndex((port) => port.name === name);
  if (index < 0) return [];
  return JSON.parse(host.listWiredBodies(index + (side === "inputs" ? 0 : script.inputs.length)));
}

/**
 * The body at the source of an input's wire. If the source is a part or a chip, the result is the body that carries it.
 * @e2 ioInputEntity(string): entity
 */
export function inputSource(name: string): Entity {
  return bodyWithId(wireEnds("inputs", name)[0]);
}

/**
 * An array of the bodies that carry the parts and chips that an output is wired to.
 * @e2 ioOutputEntities(string): array
 */
export function outputTargets(name: string): E2Array {
  return [undefined, ...wireEnds("outputs", name).flatMap((id) => bodyWithId(id) ?? [])];
}

/**
 * The value of the input that has this name and type.
 * @e2 ioGetInput{Type}(string): T
 */
export function inputNamed(name: string, type: TypeName): unknown {
  const variable = scriptState.script.inputs.find((port) => port.name === name && port.type === type);
  return variable ? variable.read() : defaultValue(type);
}

/**
 * Sets the output that has this name, if the output has the value's type.
 * @e2 ioSetOutput(string, T)
 */
export function setOutputNamed(name: string, value: unknown, type: TypeName): void {
  scriptState.script.outputs.find((port) => port.name === name && port.type === type)?.write(value);
}
