/**
 * Encodes E2 values for ports. A type that the engine's ports lack travels as JSON in a string port. The JSON is a tree
 * that a user can write by hand. shared-value/ has a different format, a graph in which collections keep their identity.
 */

import { TYPE_IDS } from "../../../../protocol/e2-types";
import { Limit } from "../../../../protocol/index";
import { bodyWithId, HandleClass, idOfBody } from "../core/bridge";
import { itemComponents, itemHasType, tableEntries } from "../core/collections";
import { warnOnce } from "../core/errors";
import { decodeUtf8 } from "../core/utf8";
import {
  Angle,
  defaultValue,
  type E2Array,
  type Entity,
  isEntityValue,
  Quaternion,
  type Table,
  type TypedValue,
  type TypeName,
  Vector,
} from "../core/values";
import { entityBody } from "../entity/entity";
import type { Trace } from "../ranger/cast";
import { valueOfComponents } from "../vector/components";
import { bytesFromPort, encodePortText, portTextLimit } from "./text";
import { type Wirelink, wirelinkTarget, wirelinkTo } from "./wirelink-value";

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
export function typeOfItem(item: unknown): TypeName {
  if (typeof item === "number" || typeof item === "string") return typeof item as TypeName;
  if (item instanceof Vector) return "vector";
  if (isEntityValue(item)) return "entity";
  if (item instanceof Angle) return "angle";
  if (item instanceof Quaternion) return "quaternion";
  if (Array.isArray(item)) return ({ 2: "vector2", 4: "vector4", 9: "matrix" } as const)[item.length] ?? "matrix4";
  if (item instanceof HandleClass) return item.toJSON().handle as TypeName;
  if (wirelinkTarget(item as Wirelink)) return "index" in (item as object) ? "egpobject" : "wirelink";
  return itemHasType(item, "ranger") ? "ranger" : "effect";
}

/** An array or a table as it was when it was encoded. The items of one that was too large are not kept. */
export type Contents = [container: object, size: number, items: readonly unknown[], keys?: readonly unknown[]];

/** The state of the encoding of one value. */
interface Packing {
  /** An upper bound on the characters that still fit, which stops the work early on a value that is far too large. */
  left: number;
  /** The tables that contain the current value. */
  readonly enclosing: unknown[];
  readonly contents: Contents[] | undefined;
}

/** A table that is nested more deeply, or that contains itself, cannot be sent. */
const MAX_PORT_DEPTH = 32;

function packItem(item: unknown, packing: Packing, type = typeOfItem(item)): unknown {
  const data = packValue(type, item, packing);
  return type === "number" || type === "string" ? data : { [type]: data };
}

function packArray(array: E2Array, packing: Packing): unknown {
  packing.left -= 2 * (array.length - 1);
  packing.contents?.push([array, array.length, packing.left < 0 ? [] : array.slice()]);
  if (packing.left < 0) return undefined;
  const data = array.slice(1);
  for (let i = 0; i < data.length; i++) {
    const item = data[i];
    if (typeof item !== "number" && item !== undefined) data[i] = packItem(item, packing);
  }
  return data;
}

function packTable(table: Table, packing: Packing): unknown {
  const { enclosing, contents } = packing;
  packing.left = enclosing.length >= MAX_PORT_DEPTH || enclosing.includes(table) ? -1 : packing.left - 6 * table.size;
  if (packing.left < 0) return void contents?.push([table, table.size, []]);
  contents?.push([table, table.size, [...table.values()], [...table.keys()]]);
  enclosing.push(table);
  const data = tableEntries(table).map((entry) => [entry[0], packItem(entry[2], packing, entry[1])]);
  enclosing.pop();
  return data;
}

/** Converts a value to JSON data. */
function packValue(type: TypeName, value: unknown, packing: Packing): unknown {
  if (type === "number") return value;
  packing.left -= type === "string" ? (value as string).length / 4 : 2;
  if (packing.left < 0) return undefined;
  if (type === "string") return value;
  if (type === "entity") return idForPort(value as Entity);
  if (type === "array") return packArray(value as E2Array, packing);
  if (type === "table") return packTable(value as Table, packing);
  if (type === "wirelink") return wirelinkTarget(value as Wirelink);
  if (type === "egpobject") return value && [wirelinkTarget(value as Wirelink), (value as { index: number }).index];
  if (type !== "ranger" || !value) return itemComponents(value) ?? null;
  const fields = Object.keys(emptyTrace()).map((key) => [key, (value as Record<string, unknown>)[key]]);
  return Object.fromEntries(
    fields.map(([key, each]) => [key, typeof each === "boolean" ? each : packItem(each, packing)]),
  );
}

/** The body that has this name, or null. */
function bodyByName(name: string): Body | null {
  try {
    return name ? body(decodeUtf8(name)) : null;
  } catch {
    return null;
  }
}

function unpackItem(data: unknown): TypedValue | undefined {
  if (typeof data === "number" || typeof data === "string") return [typeof data as TypeName, data];
  const type = Object.keys(data ?? {})[0] as TypeName;
  const value = Object.hasOwn(TYPE_IDS, type) ? unpackValue(type, (data as Record<string, unknown>)[type]) : undefined;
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

/**
 * Anyone can set a port, so `data` is untrusted. Returns undefined if `data` does not have the type. The lists in `data`
 * are overwritten.
 */
export function unpackValue(type: TypeName, data: unknown): unknown {
  if (data === null) return defaultValue(type);
  if (type === "number" || type === "string") return typeof data === type ? data : undefined;
  if (type === "entity" && typeof data === "string") return bodyByName(data);
  if (type === "entity") return Number.isInteger(data) ? bodyWithId(data as number) : undefined;
  if (type === "wirelink") return typeof data === "string" ? wirelinkTo(data) : undefined;
  if (type === "ranger") return typeof data === "object" ? unpackTrace(data as Record<string, unknown>) : undefined;
  if (!Array.isArray(data)) return undefined;
  if (type === "egpobject")
    return typeof data[0] === "string" && data[1] >= 1 ? { linkedTo: data[0], index: Number(data[1]) } : undefined;
  if (type === "array") {
    for (let i = 0; i < data.length; i++) {
      if (typeof data[i] === "number" || typeof data[i] === "string") continue;
      const entry = unpackItem(data[i]);
      data[i] = entry?.[0] === "array" || entry?.[0] === "table" ? undefined : entry?.[1];
    }
    return ([undefined] as E2Array).concat(data);
  }
  if (type === "table") {
    const pairs = data.filter((pair) => Array.isArray(pair) && ["number", "string"].includes(typeof pair[0]));
    return new Map(pairs.map(([key, each]) => [key, unpackItem(each)] as const).filter(([, entry]) => entry));
  }
  if (data.length !== (type === "vector" ? 3 : itemComponents(defaultValue(type))?.length)) return undefined;
  for (let i = 0; i < data.length; i++) if (typeof data[i] !== "number") data[i] = 0;
  return valueOfComponents(type, data);
}

/** `contents` receives each list and table that the value consists of. */
export function jsonForPort(value: unknown, port: string, type: TypeName, contents?: Contents[]): string {
  const packing: Packing = { left: Limit.PortText, enclosing: [], contents };
  const data = packValue(type, value, packing);
  // The components of a matrix or a two-dimensional vector can be set in place.
  if (data === value && Array.isArray(value)) contents?.push([value, value.length, value.slice()]);
  const encoded = packing.left < 0 ? undefined : data === null ? "" : encodePortText(JSON.stringify(data));
  if (encoded !== undefined && encoded.length <= portTextLimit(encoded)) return encoded;
  const cause = `has more than ${Limit.PortText} characters as JSON, or more than ${MAX_PORT_DEPTH} levels`;
  warnOnce(`${port} is sent empty, because its ${type} ${cause}.`);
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
