/** Values on their way through ports. Those of a type that the engine lacks travel as JSON in a string port. */
import { Limit } from "../../../protocol/index";
import { itemFits, itemNumbers, tableEntries } from "./array-sequences";
import { bodyWithId, idOfBody } from "./bridge";
import { TYPE_IDS } from "./core/type-ids";
import { textAsBytes } from "./core-language";
import { type Entity, physicsOf } from "./entity";
import { warnOnce } from "./errors";
import type { Trace } from "./ranger-cast";
import { Angle, defaultOf, type List, Quaternion, type Slot, type Table, type TypeName, Vector } from "./values";
import { linkNamed, nameOfLink, type Wirelink } from "./wirelink-name";

/** In a string port, it begins bytes that are not UTF-8. Text that begins with it has it twice; see engine/math/port-text.ts. */
const PORT_MARK = "\uffff";

function heldInPort(bytes: string): string {
  try {
    const text = decodeURIComponent(escape(bytes));
    return text[0] === PORT_MARK ? PORT_MARK + text : text;
  } catch {
    return PORT_MARK + bytes;
  }
}

/** The mark does not count against a port's limit. */
const roomInPort = (held: string): number => Limit.Text + (held[0] === PORT_MARK ? 1 : 0);

export function textForPort(bytes: string, port: string): string {
  // No character has more than four bytes.
  const held = heldInPort(bytes.length > 4 * Limit.Text ? bytes.slice(0, 4 * Limit.Text) : bytes);
  if (held.length <= roomInPort(held)) return held;
  warnOnce(`${port} is cut short: a port carries ${Limit.Text} characters.`);
  return held.slice(0, roomInPort(held));
}

export function bytesFromPort(held: string): string {
  if (held[0] !== PORT_MARK) return textAsBytes(held);
  return held[1] === PORT_MARK ? textAsBytes(held.slice(1)) : held.slice(1);
}

/** Only a body means anything to another chip. */
export function idForPort(entity: Entity): number {
  const own = physicsOf(entity);
  return own ? idOfBody(own) : 0;
}

function blankTrace(): Record<string, unknown> {
  const [pos, hitNormal, from, to] = [0, 0, 0, 0].map(() => new Vector(0, 0, 0));
  const flags = { hit: false, hitWorld: false, startSolid: false };
  return { ...flags, distance: 0, fraction: 0, pos, hitNormal, from, to, body: null, material: "" } satisfies Trace;
}

/** An array keeps no types. Any of the same shape will do. */
function typeOfItem(item: unknown): TypeName {
  if (typeof item === "number" || typeof item === "string") return typeof item as TypeName;
  if (item instanceof Vector) return "vector";
  if (item instanceof Angle) return "angle";
  if (item instanceof Quaternion) return "quaternion";
  if (Array.isArray(item)) return ({ 2: "vector2", 4: "vector4", 9: "matrix" } as const)[item.length] ?? "matrix4";
  if (nameOfLink(item as Wirelink)) return "wirelink";
  return (["entity", "ranger"] as const).find((type) => itemFits(item, type)) ?? "effect";
}

/** `room` is a low estimate of the characters that are left. It ends the work on a value that is far too large. */
function packedValue(type: TypeName, value: unknown, room: { left: number }): unknown {
  room.left -= type === "string" ? (value as string).length / 4 + 3 : type === "number" ? 2 : 10;
  if (type === "array") room.left -= (value as List).length > Limit.Text / 2 ? Limit.Text : 0;
  if (type === "table") room.left -= (value as Table).size * 4;
  if (room.left < 0) return undefined;
  const item = (inner: unknown, kind = typeOfItem(inner)): unknown => {
    const data = packedValue(kind, inner, room);
    return kind === "number" || kind === "string" ? data : { [kind]: data };
  };
  if (type === "number" || type === "string") return value;
  if (type === "array") return (value as List).slice(1).map((each) => (each === undefined ? null : item(each)));
  if (type === "table") return tableEntries(value as Table).map(([key, kind, each]) => [key, item(each, kind)]);
  if (type === "wirelink") return nameOfLink(value as Wirelink);
  if (type === "entity") return idForPort(value as Entity);
  if (type !== "ranger" || !value) return itemNumbers(value) ?? null;
  const fields = Object.keys(blankTrace()).map((key) => [key, (value as Record<string, unknown>)[key]]);
  return Object.fromEntries(fields.map(([key, each]) => [key, typeof each === "boolean" ? each : item(each)]));
}

function unpackedItem(data: unknown): Slot | undefined {
  if (typeof data === "number" || typeof data === "string") return [typeof data as TypeName, data];
  const [type, inner] = (Object.entries(data ?? {})[0] ?? []) as Slot;
  const value = Object.hasOwn(TYPE_IDS, type) ? unpackedValue(type, inner) : undefined;
  return value === undefined ? undefined : [type, value];
}

function unpackedTrace(data: Record<string, unknown>): unknown {
  const trace = blankTrace();
  for (const [key, blank] of Object.entries(trace)) {
    const [type, value] = unpackedItem(data[key]) ?? [];
    if (typeof blank === "boolean") trace[key] = data[key] === true;
    else if (type === typeOfItem(blank)) trace[key] = value;
  }
  return trace;
}

/** Anyone can set a port, so the data may be anything. It gives undefined if that is not of the type. */
function unpackedValue(type: TypeName, data: unknown): unknown {
  if (data === null) return defaultOf(type);
  if (type === "entity") return Number.isInteger(data) ? bodyWithId(data as number) : undefined;
  if (type === "wirelink") return typeof data === "string" ? linkNamed(data) : undefined;
  if (type === "ranger") return typeof data === "object" ? unpackedTrace(data as Record<string, unknown>) : undefined;
  if (!Array.isArray(data)) return undefined;
  if (type === "array") {
    const slots = data.map(unpackedItem);
    return [
      undefined,
      ...slots.map((slot) => (slot?.[0] === "array" || slot?.[0] === "table" ? undefined : slot?.[1])),
    ];
  }
  if (type === "table") {
    const pairs = data.filter((pair) => Array.isArray(pair) && ["number", "string"].includes(typeof pair[0]));
    return new Map(pairs.map(([key, each]) => [key, unpackedItem(each)] as const).filter(([, slot]) => slot));
  }
  if (data.length !== itemNumbers(defaultOf(type))?.length) return undefined;
  const parts = data.map((part) => (typeof part === "number" ? part : 0));
  const [a, b, c, d] = parts;
  if (type === "vector") return new Vector(a, b, c);
  return type === "angle" ? new Angle(a, b, c) : type === "quaternion" ? new Quaternion(a, b, c, d) : parts;
}

export function jsonForPort(value: unknown, port: string, type: TypeName): string {
  const room = { left: Limit.Text };
  const data = packedValue(type, value, room);
  const held = room.left < 0 ? undefined : data === null ? "" : heldInPort(JSON.stringify(data));
  if (held !== undefined && held.length <= roomInPort(held)) return held;
  warnOnce(`${port} carries nothing while its ${type} takes more than ${Limit.Text} characters as JSON.`);
  return "";
}

export function jsonFromPort(text: string, port: string, type: TypeName): unknown {
  let value: unknown;
  try {
    value = unpackedValue(type, JSON.parse(bytesFromPort(text || "null")));
  } catch (problem) {
    if (!(problem instanceof SyntaxError)) throw problem;
  }
  if (value === undefined) warnOnce(`${port} was given text that is not JSON for the type ${type}.`);
  return value ?? defaultOf(type);
}
