/** The ports of the thing that a wirelink names. A thing of another owner counts as none. */
import { Call, Slot, type ValueType, type WirelinkInfo } from "../../../protocol/index";
import { itemNumbers } from "./array-sequences";
import { bodyWithId, callHost, sharedNumbers } from "./bridge";
import { type Entity, wantedBody } from "./entity";
import { bytesFromPort, idForPort, jsonForPort, jsonFromPort, textForPort } from "./port-values";
import { Angle, defaultOf, type List, type TypeName, Vector } from "./values";
import { linkNamed, nameOfLink, type Wirelink } from "./wirelink-name";

function linkFacts(link: Wirelink, withPorts = 0): WirelinkInfo | undefined {
  const name = nameOfLink(link);
  const json = name && (callHost(Call.DescribeLink, name, withPorts) as string | undefined);
  return json ? JSON.parse(json) : undefined;
}

/**
 * A wirelink to this chip.
 * @e2 wirelink(): wirelink
 */
export function ownLink(): Wirelink {
  return linkNamed((JSON.parse(callHost(Call.DescribeLink, "", 0) as string) as WirelinkInfo).name);
}

/**
 * A wirelink to this chip, or to the first part on a body.
 * @e2 entity:wirelink(): wirelink
 * @e2 entity:createWirelink(): wirelink
 */
export function entityLink(entity: Entity): Wirelink {
  if (entity === true) return ownLink();
  const id = idForPort(wantedBody(entity));
  const json = id && (callHost(Call.DescribeLink, id, 0) as string | undefined);
  return json ? linkNamed((JSON.parse(json) as WirelinkInfo).name) : null;
}

/**
 * A wirelink to nothing.
 * @e2 nowirelink(): wirelink
 */
export function noLink(): Wirelink {
  return null;
}

/**
 * 1 if it names something that is there, and that has the chip's owner.
 * @e2 operator is(wirelink): number
 */
export function linkIsValid(link: Wirelink): number {
  return linkFacts(link) ? 1 : 0;
}

/**
 * 1 if both name the same thing.
 * @e2 operator ==(wirelink, wirelink): number
 */
export function linksAreSame(first: Wirelink, second: Wirelink): number {
  return nameOfLink(first) === nameOfLink(second) ? 1 : 0;
}

/**
 * The body that the thing is on, or that it brings. A wirelink to this chip gives `entity()`.
 * @e2 wirelink:entity(): entity
 */
export function linkEntity(link: Wirelink): Entity {
  return linksAreSame(link, ownLink()) ? true : bodyWithId(linkFacts(link)?.body ?? 0);
}

function portTypeFor(type: TypeName): ValueType {
  return type === "number" || type === "vector" || type === "angle" ? type : type === "entity" ? "body" : "string";
}

/**
 * The value of an output, if it has this type.
 * @e2 operator get(wirelink, string): T
 * @e2 wirelink:{type}(string): T
 */
export function linkRead(link: Wirelink, port: string, type: TypeName): unknown {
  const name = nameOfLink(link);
  const found = name && callHost(Call.ReadLink, name, port, portTypeFor(type));
  if (!found) return defaultOf(type);
  const x = sharedNumbers[Slot.Result];
  if (type === "number") return x;
  if (type === "entity") return bodyWithId(x);
  if (type === "vector" || type === "angle")
    return new (type === "vector" ? Vector : Angle)(x, sharedNumbers[Slot.Result + 1], sharedNumbers[Slot.Result + 2]);
  const text: string = JSON.parse(found as string);
  return type === "string"
    ? bytesFromPort(text)
    : type === "wirelink"
      ? linkNamed(text)
      : jsonFromPort(text, port, type);
}

function flatForLink(value: unknown, port: string, type: TypeName): unknown[] {
  if (type === "number") return [value];
  if (type === "vector" || type === "angle") return itemNumbers(value) as number[];
  if (type === "entity") return [idForPort(value as Entity)];
  if (type === "wirelink") return [JSON.stringify(nameOfLink(value as Wirelink))];
  return [JSON.stringify(type === "string" ? textForPort(value as string, port) : jsonForPort(value, port, type))];
}

/**
 * Sets an input, if it has this type, when the chip's turn ends. A wire to that input sets it again in every tick.
 * @e2 operator set(wirelink, string, T)
 * @e2 wirelink:set{Type}(string, T): T
 */
export function linkWrite(link: Wirelink, port: string, value: unknown, type: TypeName): unknown {
  const name = nameOfLink(link);
  if (name) callHost(Call.WriteLink, name, port, portTypeFor(type), ...flatForLink(value, port, type));
  return value;
}

/**
 * The outputs X, Y and Z.
 * @e2 wirelink:xyz(): vector
 */
export function linkReadXyz(link: Wirelink): Vec {
  const [x, y, z] = ["X", "Y", "Z"].map((port) => linkRead(link, port, "number") as number);
  return new Vector(x, y, z);
}

/**
 * Sets the inputs X, Y and Z.
 * @e2 wirelink:setXyz(vector)
 */
export function linkWriteXyz(link: Wirelink, { x, y, z }: Vec): void {
  for (const [port, value] of Object.entries({ X: x, Y: y, Z: z })) linkWrite(link, port, value, "number");
}

/** Each port's type, by its name. */
function linkPorts(link: Wirelink, side: "input" | "output"): Map<string, string> {
  const ports = linkFacts(link, 1)?.ports.filter(([, , direction]) => direction === side);
  return new Map(ports?.map(([name, type]) => [name, type === "body" ? "entity" : type]));
}

/**
 * The names of its inputs.
 * @e2 wirelink:inputs(): array
 */
export function linkInputs(link: Wirelink): List {
  return [undefined, ...linkPorts(link, "input").keys()];
}

/**
 * The names of its outputs.
 * @e2 wirelink:outputs(): array
 */
export function linkOutputs(link: Wirelink): List {
  return [undefined, ...linkPorts(link, "output").keys()];
}

/**
 * An input's type, or an empty string. A port that carries JSON or a wirelink is a "string".
 * @e2 wirelink:inputType(string): string
 */
export function linkInputType(link: Wirelink, port: string): string {
  return linkPorts(link, "input").get(port) ?? "";
}

/**
 * An output's type, or an empty string. A port that carries JSON or a wirelink is a "string".
 * @e2 wirelink:outputType(string): string
 */
export function linkOutputType(link: Wirelink, port: string): string {
  return linkPorts(link, "output").get(port) ?? "";
}

/**
 * 1 if it has this input.
 * @e2 wirelink:hasInput(string): number
 */
export function linkHasInput(link: Wirelink, port: string): number {
  return linkInputType(link, port) ? 1 : 0;
}

/**
 * 1 if it has this output.
 * @e2 wirelink:hasOutput(string): number
 */
export function linkHasOutput(link: Wirelink, port: string): number {
  return linkOutputType(link, port) ? 1 : 0;
}
