/** What a chip knows of itself: its name, its ports by name, and its extensions. */
import { Call } from "../../../protocol/index";
import { bodyWithId, callHost } from "./bridge";
import { type Entity, entityIsValid, wantedEntity } from "./entity";
import { running, untilEnd } from "./run";
import { defaultOf, type List, type Slot, type Table, type TypeName } from "./values";

const givenNames = untilEnd(new Map<Entity, string>());

/**
 * Sets what `getName` gives in this chip. The name in the scene stays.
 * @e2 entity:setName(string)
 */
export function nameEntity(entity: Entity, name: string): void {
  if (wantedEntity(entity)) givenNames.set(entity, name);
}

/**
 * Sets what `entity():getName()` gives. The name in the scene stays.
 * @e2 setName(string)
 */
export function nameChip(name: string): void {
  nameEntity(true, name || "generic");
}

/**
 * The name that this chip has set for it. Without one, the chip gives its `@name`, and any other an empty string.
 * @e2 entity:getName(): string
 */
export function givenName(entity: Entity): string {
  if (!wantedEntity(entity)) return "";
  return givenNames.get(entity) ?? (entity === true ? running.script.name || "generic" : "");
}

/**
 * 1 if the entity is there: names can be set at any rate.
 * @e2 canSetName(): number
 * @e2 canSetName(string): number
 * @e2 entity:canSetName(): number
 * @e2 entity:canSetName(string): number
 */
export function mayName(entity: Entity | string = true): number {
  return typeof entity === "string" ? 1 : entityIsValid(entity);
}

/** The bodies at the far ends of a port's wires. */
export function wireEnds(side: "inlets" | "outlets", name: string): number[] {
  const { script } = running;
  const place = script[side].findIndex((port) => port.name === name);
  if (place < 0) return [];
  return JSON.parse(callHost(Call.ListWires, place + (side === "inlets" ? 0 : script.inlets.length)) as string);
}

/**
 * The body that an input's wire comes from, or that carries the part or chip that it comes from.
 * @e2 ioInputEntity(string): entity
 */
export function inputSource(name: string): Entity {
  return bodyWithId(wireEnds("inlets", name)[0]);
}

/**
 * The bodies that carry the parts and chips that an output is wired to.
 * @e2 ioOutputEntities(string): array
 */
export function outputTargets(name: string): List {
  return [undefined, ...wireEnds("outlets", name).flatMap((id) => bodyWithId(id) ?? [])];
}

/**
 * The value of the input of this name and type.
 * @e2 ioGetInput{Type}(string): T
 */
export function inputNamed(name: string, type: TypeName): unknown {
  const inlet = running.script.inlets.find((port) => port.name === name && port.type === type);
  return inlet ? inlet.read() : defaultOf(type);
}

/**
 * Sets the output of this name, if it has the value's type.
 * @e2 ioSetOutput(string, T)
 */
export function setOutputNamed(name: string, value: unknown, type: TypeName): void {
  running.script.outlets.find((port) => port.name === name && port.type === type)?.write(value);
}

/** Those of the game's that can be switched off, and that are here. */
const EXTENSIONS = ["constraintcore", "effects", "find", "holo", "propcore", "ranger", "serialization", "sound"];

/**
 * The names of the game's optional extensions that are here.
 * @e2 getExtensions(): array
 */
export function extensionNames(): List {
  return [undefined, ...EXTENSIONS];
}

/**
 * 1 if this optional extension is here.
 * @e2 getExtensionStatus(string): number
 */
export function hasExtension(name: string): number {
  return EXTENSIONS.includes(name) ? 1 : 0;
}

/**
 * 1 under the name of each optional extension that is here.
 * @e2 getExtensionStatus(): table
 */
export function extensionTable(): Table {
  return new Map(EXTENSIONS.map((name): [string, Slot] => [name, ["number", 1]]));
}
