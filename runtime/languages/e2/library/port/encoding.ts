/** Encodes E2 values for ports. A type that the engine's ports lack travels as JSON in a string port. */

import { TYPE_IDS } from "../../../../protocol/e2-types";
import { Limit } from "../../../../protocol/index";
import { bodyWithId, HandleClass, idOfBody } from "../core/bridge";
import { itemComponents, itemHasType, tableEntries } from "../core/collections";
import { warnOnce } from "../core/errors";
import { encodeUtf8 } from "../core/utf8";
import {
  Angle,
  defaultValue,
  type E2Array,
  type Entity,
  Quaternion,
  type Table,
  type TypedValue,
  type TypeName,
  Vector,
} from "../core/values";
import { entityBody } from "../entity/entity";
import type { Trace } from "../ranger/cast";
import { type Wirelink, wirelinkTarget, wirelinkTo } from "./wirelink-value";

/**
 * Prefixes a byte string that is not UTF-8. Text that starts with this character doubles it; see
 * engine/math/port-text.ts.
 */
const RAW_BYTES_PREFIX = "\uffff";

function encodePortText(bytes: string): string {
  try {
    const text = decodeURIComponent(escape(bytes));
    return text[0] === RAW_BYTES_PREFIX ? RAW_BYTES_PREFIX + text : text;
  } catch {
    return RAW_BYTES_PREFIX + bytes;
  }
}

/** The prefix does not count towards a port's length limit. */
const portTextLimit = (encoded: string): number => Limit.Text + (encoded[0] === RAW_BYTES_PREFIX ? 1 : 0);

export function textForPort(bytes: string, port: string): string {
  // No character has more than four bytes.
  const encoded = encodePortText(bytes.length > 4 * Limit.Text ? bytes.slice(0, 4 * Limit.Text) : bytes);
  if (encoded.length <= portTextLimit(encoded)) return encoded;
  warnOnce(`${port} was truncated: a port carries at most ${Limit.Text} characters.`);
  return encoded.slice(0, portTextLimit(encoded));
}

export function bytesFromPort(encoded: string): string {
  if (encoded[0] !== RAW_BYTES_PREFIX) return encodeUtf8(encoded);
  return encoded[1] === RAW_BYTES_PREFIX ? encodeUtf8(encoded.slice(1)) : encoded.slice(1);
}

/** Only bodies can be sent to another chip. Any entity without a body becomes 0. */
export function idForPort(entity: Entity): number {
  const body = entityBody(entity);
  return body ? idOfBody(body) : 0;
}

function emptyTrace(): Record<string, unknown> {
  const [pos, hitNormal, from, to] = [0, 0, 0, 0].map(() => new Vector(0, 0, 0));
  const flags = { hit: false, hitWorld: false, startSolid: false };
  return { ...flags, distance: 0, fraction: 0, pos, hitNormal, from, to, body: null, material: "" } satisfies Trace;
}

/** An array does not store types, so this picks any type with the item's representation. */
function typeOfItem(item: unknown): TypeName {
  if (typeof item === "number" || typeof item === "string") return typeof item as TypeName;
  if (item instanceof Vector) return "vector";
  if (item instanceof Angle) return "angle";
  if (item instanceof Quaternion) return "quaternion";
  if (Array.isArray(item)) return ({ 2: "vector2", 4: "vector4", 9: "matrix" } as const)[item.length] ?? "matrix4";
  if (item instanceof HandleClass) return item.toJSON().handle as TypeName;
  if (wirelinkTarget(item as Wirelink)) return "wirelink";
  return (["entity", "ranger"] as const).find((type) => itemHasType(item, type)) ?? "effect";
}

/**
 * Converts a value to JSON data. `budget.left` is an upper bound on the characters that still fit, which stops the work
 * early on a value that is far too large.
 */
function packValue(type: TypeName, value: unknown, budget: { left: number }): unknown {
  budget.left -= type === "string" ? (value as string).length / 4 + 3 : type === "number" ? 2 : 10;
  if (type === "array") budget.left -= (value as E2Array).length > Limit.Text / 2 ? Limit.Text : 0;
  if (type === "table") budget.left -= (value as Table).size * 4;
  if (budget.left < 0) return undefined;
  const item = (inner: unknown, kind = typeOfItem(inner)): unknown => {
    const data = packValue(kind, inner, budget);
    return kind === "number" || kind === "string" ? data : { [kind]: data };
  };
  if (type === "number" || type === "string") return value;
  if (type === "array") return (value as E2Array).slice(1).map((each) => (each === undefined ? null : item(each)));
  if (type === "table") return tableEntries(value as Table).map(([key, kind, each]) => [key, item(each, kind)]);
  if (type === "wirelink") return wirelinkTarget(value as Wirelink);
  if (type === "entity") return idForPort(value as Entity);
  if (type !== "ranger" || !value) return itemComponents(value) ?? null;
  const fields = Object.keys(emptyTrace()).map((key) => [key, (value as Record<string, unknown>)[key]]);
  return Object.fromEntries(fields.map(([key, each]) => [key, typeof each === "boolean" ? each : item(each)]));
}

function unpackItem(data: unknown): TypedValue | undefined {
  if (typeof data === "number" || typeof data === "string") return [typeof data as TypeName, data];
  const [type, inner] = (Object.entries(data ?? {})[0] ?? []) as TypedValue;
  const value = Object.hasOwn(TYPE_IDS, type) ? unpackValue(type, inner) : undefined;
  return value === undefined ? undefined : [type, value];
}

function unpackTrace(data: Record<string, unknown>): unknown {
  const trace = emptyTrace();
  for (const [key, initial] of Object.entries(trace)) {
    const [type, value] = unpackItem(data[key]) ?? [];
    if (typeof initial === "boolean") trace[key] = data[key] === true;
    else if (type === typeOfItem(initial)) trace[key] = value;
  }
  return trace;
}

/** Anyone can set a port, so `data` is untrusted. Returns undefined if `data` does not have the type. */
function unpackValue(type: TypeName, data: unknown): unknown {
  if (data === null) return defaultValue(type);
  if (type === "entity") return Number.isInteger(data) ? bodyWithId(data as number) : undefined;
  if (type === "wirelink") return typeof data === "string" ? wirelinkTo(data) : undefined;
  if (type === "ranger") return typeof data === "object" ? unpackTrace(data as Record<string, unknown>) : undefined;
  if (!Array.isArray(data)) return undefined;
  if (type === "array") {
    const entries = data.map(unpackItem);
    return [
      undefined,
      ...entries.map((entry) => (entry?.[0] === "array" || entry?.[0] === "table" ? undefined : entry?.[1])),
    ];
  }
  if (type === "table") {
    const pairs = data.filter((pair) => Array.isArray(pair) && ["number", "string"].includes(typeof pair[0]));
    return new Map(pairs.map(([key, each]) => [key, unpackItem(each)] as const).filter(([, entry]) => entry));
  }
  if (data.length !== itemComponents(defaultValue(type))?.length) return undefined;
  const components = data.map((component) => (typeof component === "number" ? component : 0));
  const [a, b, c, d] = components;
  if (type === "vector") return new Vector(a, b, c);
  return type === "angle" ? new Angle(a, b, c) : type === "quaternion" ? new Quaternion(a, b, c, d) : components;
}

export function jsonForPort(value: unknown, port: string, type: TypeName): string {
  const budget = { left: Limit.Text };
  const data = packValue(type, value, budget);
  const encoded = budget.left < 0 ? undefined : data === null ? "" : encodePortText(JSON.stringify(data));
  if (encoded !== undefined && encoded.length <= portTextLimit(encoded)) return encoded;
  warnOnce(`${port} is sent as an empty string, because its ${type} is longer than ${Limit.Text} characters as JSON.`);
  return "";
}

export function jsonFromPort(text: string, port: string, type: TypeName): unknown {
  let value: unknown;
  try {
    value = unpackValue(type, JSON.parse(bytesFromPort(text || "null")));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (value === undefined) warnOnce(`${port} received text that is not valid JSON for the type ${type}.`);
  return value ?? defaultValue(type);
}
