/** Reads and writes the ports of a wirelink's target. A target with another owner counts as missing. */

import { Slot, type ValueType, type WirelinkInfo, type WirelinkPort } from "../../../../protocol/index";
import { bodyWithId, host, sharedNumbers } from "../core/bridge";
import { itemComponents } from "../core/collections";
import { currentRun } from "../core/run";
import { Angle, defaultValue, type E2Array, type Entity, type TypeName, Vector } from "../core/values";
import { requireBody } from "../entity/entity";
import { idForPort, jsonForPort, jsonFromPort } from "../port/encoding";
import { bytesFromPort, textForPort } from "../port/text";
import { type Wirelink, wirelinkTarget, wirelinkTo } from "../port/wirelink-value";

function wirelinkInfo(wirelink: Wirelink): WirelinkInfo | undefined {
  const name = wirelinkTarget(wirelink);
  const json = name && host.describeWirelink(name);
  return json ? JSON.parse(json) : undefined;
}

/**
 * A wirelink to this chip.
 * @e2 wirelink(): wirelink
 */
export function chipWirelink(): Wirelink {
  return wirelinkTo((JSON.parse(host.describeWirelink("") as string) as WirelinkInfo).name);
}

/**
 * A wirelink to this chip, or to the first part on a body. A body without parts gives the first other chip on it.
 * @e2 entity:wirelink(): wirelink
 * @e2 entity:createWirelink(): wirelink
 */
export function entityWirelink(entity: Entity): Wirelink {
  if (entity === true) return chipWirelink();
  const id = idForPort(requireBody(entity));
  const name = id && host.findFirstPart(id);
  return name ? wirelinkTo(name) : null;
}

/**
 * An invalid wirelink, which has no target.
 * @e2 nowirelink(): wirelink
 */
export function nullWirelink(): Wirelink {
  return null;
}

/**
 * 1 if the wirelink's target exists and has the chip's owner.
 * @e2 operator is(wirelink): number
 */
export function wirelinkIsValid(wirelink: Wirelink): number {
  return wirelinkInfo(wirelink) ? 1 : 0;
}

/**
 * 1 if both wirelinks have the same target.
 * @e2 operator ==(wirelink, wirelink): number
 */
export function wirelinkEquals(first: Wirelink, second: Wirelink): number {
  const [one, other] = [wirelinkTarget(first), wirelinkTarget(second)];
  if (one === other) return 1;
  // In a prefab's instance, one target has several names, of which at most one has no "/".
  if (!one || !other || !(one + other).includes("/")) return 0;
  const fullName = wirelinkInfo(first)?.name;
  return fullName !== undefined && fullName === wirelinkInfo(second)?.name ? 1 : 0;
}

/**
 * The body that the wirelink's target is mounted on, or the target's own body. A wirelink to this chip returns
 * `entity()`.
 * @e2 wirelink:entity(): entity
 */
export function wirelinkEntity(wirelink: Wirelink): Entity {
  return wirelinkEquals(wirelink, chipWirelink()) ? true : bodyWithId(wirelinkInfo(wirelink)?.body ?? 0);
}

function portTypeFor(type: TypeName): ValueType {
  if (type === "number" || type === "vector" || type === "angle") return type as ValueType;
  return type === "entity" ? "body" : "string";
}

/**
 * The value of the target's output that has this name. If that output is missing or has another type, the result is the
 * type's default value.
 * @e2 operator get(wirelink, string): T
 * @e2 wirelink:{type}(string): T
 */
export function wirelinkRead(wirelink: Wirelink, port: string, type: TypeName): unknown {
  const name = wirelinkTarget(wirelink);
  const found = name ? host.readWirelink(name, port, portTypeFor(type)) : undefined;
  if (found === undefined) return defaultValue(type);
  const x = sharedNumbers[Slot.Result];
  if (type === "number") return x;
  if (type === "entity") return bodyWithId(x);
  if (type === "vector" || type === "angle")
    return new (type === "vector" ? Vector : Angle)(x, sharedNumbers[Slot.Result + 1], sharedNumbers[Slot.Result + 2]);
  const text: string = JSON.parse(found);
  return type === "string"
    ? bytesFromPort(text)
    : type === "wirelink"
      ? wirelinkTo(text)
      : jsonFromPort(text, port, type);
}

function wirelinkArguments(value: unknown, port: string, type: TypeName): unknown[] {
  if (type === "number") return [value];
  if (type === "vector" || type === "angle") return itemComponents(value) as number[];
  if (type === "entity") return [idForPort(value as Entity)];
  if (type === "wirelink") return [JSON.stringify(wirelinkTarget(value as Wirelink))];
  return [JSON.stringify(type === "string" ? textForPort(value as string, port) : jsonForPort(value, port, type))];
}

/**
 * Sets the target's input that has this name and type, and triggers the input even if its value stays the same. The write
 * takes effect when this chip has finished its runs for the tick. A wire to that input overwrites the value in every tick.
 * @e2 operator set(wirelink, string, T)
 * @e2 wirelink:set{Type}(string, T): T
 */
export function wirelinkWrite(wirelink: Wirelink, port: string, value: unknown, type: TypeName): unknown {
  const name = wirelinkTarget(wirelink);
  if (name)
    host.writeWirelink(name, port, portTypeFor(type), currentRun.count, ...wirelinkArguments(value, port, type));
  return value;
}

/**
 * The target's outputs X, Y and Z, as a vector.
 * @e2 wirelink:xyz(): vector
 */
export function wirelinkReadXyz(wirelink: Wirelink): Vec {
  const [x, y, z] = ["X", "Y", "Z"].map((port) => wirelinkRead(wirelink, port, "number") as number);
  return new Vector(x, y, z);
}

/**
 * Sets the target's inputs X, Y and Z from a vector.
 * @e2 wirelink:setXyz(vector)
 */
export function wirelinkWriteXyz(wirelink: Wirelink, { x, y, z }: Vec): void {
  for (const [port, value] of Object.entries({ X: x, Y: y, Z: z })) wirelinkWrite(wirelink, port, value, "number");
}

/** Each port's type, by its name. */
function wirelinkPorts(wirelink: Wirelink, side: "input" | "output"): Map<string, string> {
  const target = wirelinkTarget(wirelink);
  const all: WirelinkPort[] = target ? JSON.parse(host.listWirelinkPorts(target)) : [];
  const ports = all.filter(([, , direction]) => direction === side);
  return new Map(ports.map(([name, type]) => [name, type === "body" ? "entity" : type]));
}

/**
 * An array of the names of the target's inputs.
 * @e2 wirelink:inputs(): array
 */
export function wirelinkInputs(wirelink: Wirelink): E2Array {
  return [undefined, ...wirelinkPorts(wirelink, "input").keys()];
}

/**
 * An array of the names of the target's outputs.
 * @e2 wirelink:outputs(): array
 */
export function wirelinkOutputs(wirelink: Wirelink): E2Array {
  return [undefined, ...wirelinkPorts(wirelink, "output").keys()];
}

/**
 * The type of one of the target's inputs, or an empty string if there is no such input.
 * @e2 wirelink:inputType(string): string
 */
export function wirelinkInputType(wirelink: Wirelink, port: string): string {
  return wirelinkPorts(wirelink, "input").get(port) ?? "";
}

/**
 * The type of one of the target's outputs, or an empty string if there is no such output.
 * @e2 wirelink:outputType(string): string
 */
export function wirelinkOutputType(wirelink: Wirelink, port: string): string {
  return wirelinkPorts(wirelink, "output").get(port) ?? "";
}

/**
 * 1 if the target has an input with this name.
 * @e2 wirelink:hasInput(string): number
 */
export function wirelinkHasInput(wirelink: Wirelink, port: string): number {
  return wirelinkInputType(wirelink, port) ? 1 : 0;
}

/**
 * 1 if the target has an output with this name.
 * @e2 wirelink:hasOutput(string): number
 */
export function wirelinkHasOutput(wirelink: Wirelink, port: string): number {
  return wirelinkOutputType(wirelink, port) ? 1 : 0;
}
