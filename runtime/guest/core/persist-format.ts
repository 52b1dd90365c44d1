/** Encodes persisted values as JSON. Objects, arrays and the primitives that JSON lacks become `[kind, content]`. */
import { Ang } from "../math/ang";
import { Quat } from "../math/quat";
import { Vec } from "../math/vec";
import { Body, bodyById } from "./body";
import { Handle, handleById } from "./game-api";

const TYPED_ARRAYS = "Float64 Float32 Int32 Uint32 Int16 Uint16 Int8 Uint8 Uint8Clamped";

const globals = globalThis as unknown as Record<string, new (items: unknown[]) => unknown>;

/** A value's kind, or undefined if the value cannot be persisted. */
export function kindOf(value: unknown): string | undefined {
  if (value === null || value === undefined) return "null";
  if (typeof value === "function" || typeof value === "symbol") return undefined;
  if (typeof value !== "object") return typeof value;
  if (Array.isArray(value)) return "Array";
  if (value instanceof Vec) return "Vec";
  if (value instanceof Ang) return "Ang";
  if (value instanceof Quat) return "Quat";
  if (value instanceof Body) return "Body";
  if (value instanceof Handle) return "Handle";
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null || prototype === Object.prototype) return "Object";
  const name = prototype[Symbol.toStringTag] ?? (value as Float64Array)[Symbol.toStringTag];
  return name === "Map" || name === "Set" || TYPED_ARRAYS.split(" ").includes(name?.slice(0, -5)) ? name : undefined;
}

const MAX_DEPTH = 32;

export function encode(value: unknown, depth = 0): unknown {
  const kind = kindOf(value);
  if (!kind) throw new TypeError("it contains a function or an instance of a class");
  if (depth > MAX_DEPTH) throw new TypeError("it is circular, or is nested too deeply");
  if (value === undefined) return [kind];
  if (kind === "bigint" || (kind === "number" && !Number.isFinite(value))) return [kind, String(value)];
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Handle) return [kind, Object.values(value.toJSON())];
  const own = kind === "Object" ? Object.entries(value) : Symbol.iterator in value ? value : Object.values(value);
  return [kind, Array.from(own as unknown[], (item) => encode(item, depth + 1))];
}

export function decode(data: unknown): unknown {
  if (!Array.isArray(data)) return data;
  const [kind, content] = data;
  if (kind === "null") return undefined;
  if (kind === "number") return Number(content);
  if (kind === "bigint") return BigInt(content);
  const items = content.map(decode);
  if (kind === "Array") return items;
  if (kind === "Object") return Object.fromEntries(items);
  if (kind === "Vec") return new Vec(items[0], items[1], items[2]);
  if (kind === "Ang") return new Ang(items[0], items[1], items[2]);
  if (kind === "Quat") return new Quat(items[0], items[1], items[2], items[3]);
  if (kind === "Handle") return handleById(items[0], items[1]);
  return kind === "Body" ? bodyById(items[0]) : new globals[kind](items);
}
