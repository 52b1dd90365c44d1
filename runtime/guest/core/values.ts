import type { ValueType } from "../../protocol/index";
import { Ang } from "../math/ang";
import { Vec } from "../math/vec";
import { Body, bodyById } from "./body";

/** A value's port type, or undefined if no port can carry the value. */
export function typeOf(value: unknown): ValueType | undefined {
  if (typeof value === "number" || typeof value === "boolean") return "number";
  if (typeof value === "string") return "string";
  if (value instanceof Vec) return "vector";
  if (value instanceof Ang) return "angle";
  return value === null || value instanceof Body ? "body" : undefined;
}

export function expectType(value: unknown, type: ValueType, subject: string): void {
  const actual = typeOf(value);
  if (actual !== type) throw new TypeError(`${subject} takes a value of type ${type}, not ${actual ?? typeof value}`);
}

/** Converts a value to the host's format: one number, one string or three numbers. */
export function flatten(value: unknown): (number | string)[] {
  if (value instanceof Vec) return [value.x, value.y, value.z];
  if (value instanceof Ang) return [value.pitch, value.yaw, value.roll];
  if (typeof value === "string") return [value];
  return [value instanceof Body ? value.id : Number(value)];
}

export function unflatten(type: ValueType, x: number | string, y: number, z: number): unknown {
  if (type === "vector") return new Vec(x as number, y, z);
  if (type === "angle") return new Ang(x as number, y, z);
  return type === "body" ? bodyById(x as number) : x;
}
