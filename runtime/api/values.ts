/**
 * Checks values against an API's types. A value has three forms: the game's, the guest's, and between those the
 * **plain** form, which recordings store. In the plain form a vector is a triple, a body is its name, and a handle is
 * its id.
 */
import type { Triple } from "../../engine/math/value-schemas";
import type { BodyNames } from "../chip/namespace";
import type { ApiFields, ApiType, TaggedValue } from "../protocol/index";
import { InputError, withErrorPrefix } from "../text/errors";
import { describeValue } from "../text/validate";
import { handleTypeOf, isListType } from "./schema";

export type HandleId = string | number;

/** Converts the values whose form differs between the two sides. Each method throws `InputError` for a bad value. */
export interface Converter {
  /** Receives a checked vector or angle. By default it stays a triple. */
  triple?(type: "vector" | "angle", value: Triple): unknown;
  body(value: unknown): unknown;
  /** The value is not null. */
  handle(type: string, value: unknown): unknown;
}

const COMPONENT_KEYS = { vector: ["x", "y", "z"], angle: ["pitch", "yaw", "roll"] };

export function mismatch(expected: string, value: unknown): never {
  throw new InputError(
    value === undefined
      ? `This is missing; it must be ${expected}.`
      : `Expected ${expected}, not ${describeValue(value)}.`,
  );
}

export const isHandleId = (value: unknown): value is HandleId =>
  (typeof value === "string" && value.length <= 256) || Number.isFinite(value);

/** A property of a value that may not be an object. */
const propertyOf = (value: unknown, key: string): unknown => (value as Record<string, unknown> | null)?.[key];

function toTriple(type: "vector" | "angle", value: unknown): Triple {
  const components = Array.isArray(value) ? [...value] : COMPONENT_KEYS[type].map((key) => propertyOf(value, key));
  if (components.length !== 3 || !components.every(Number.isFinite))
    mismatch(`${type === "angle" ? "an angle" : "a vector"} of three finite numbers`, value);
  return components as Triple;
}

function convertLeaf(type: string, value: unknown, converter: Converter): unknown {
  switch (type) {
    case "number":
      return Number.isFinite(value) ? value : mismatch("a finite number", value);
    case "boolean":
      return typeof value === "boolean" ? value : mismatch("true or false", value);
    case "string":
      return typeof value === "string" ? value : mismatch("a string", value);
    case "vector":
    case "angle": {
      const triple = toTriple(type, value);
      return converter.triple ? converter.triple(type, triple) : triple;
    }
    case "body":
      return converter.body(value);
    default: {
      const [name, isNullable] = handleTypeOf(type);
      if (value !== null && value !== undefined) return converter.handle(name, value);
      return isNullable ? null : mismatch(`a handle of the type ${name}`, value);
    }
  }
}

const at = <T>(path: string, work: () => T): T => withErrorPrefix(`${path}: `, work);

/** Returns a converted copy of the value. Throws `InputError` with the path of the part that does not fit. */
export function convert(type: ApiType, value: unknown, converter: Converter, path: string): unknown {
  if (typeof type === "string") return at(path, () => convertLeaf(type, value, converter));
  if (isListType(type)) {
    if (!Array.isArray(value)) at(path, () => mismatch("a list", value));
    return Array.from(value as unknown[], (item, i) => convert(type[0], item, converter, `${path}[${i}]`));
  }
  if (typeof value !== "object" || value === null || Array.isArray(value) || value instanceof Promise)
    at(path, () => mismatch(`an object with ${Object.keys(type).join(", ") || "no fields"}`, value));
  return convertFields(type, value as object, converter, `${path}.`);
}

/** Fields that the type lacks are left out. */
export const convertFields = (
  fields: ApiFields,
  value: object,
  converter: Converter,
  prefix: string,
): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(fields).map(([key, type]) => [key, convert(type, propertyOf(value, key), converter, prefix + key)]),
  );

/** From the JSON of the guest's own objects to the plain form. `onHandle` is called for each handle. */
export const fromGuest = (bodies: BodyNames, onHandle: (type: string, id: HandleId) => void): Converter => ({
  body(value) {
    const id = propertyOf(value, "id");
    if (value !== null && typeof id !== "number") mismatch("a body or null", value);
    return (value !== null && bodies.bodyName(id as number)) || "";
  },
  handle(type, value) {
    const id = propertyOf(value, "id");
    if (propertyOf(value, "handle") !== type || !isHandleId(id)) mismatch(`a handle of the type ${type}`, value);
    onHandle(type, id);
    return id;
  },
});

/** From the plain form to JSON for the guest. */
export const toGuest = (bodies: BodyNames): Converter => ({
  triple: (type, value): TaggedValue => ({ $: type, value }),
  body(name): TaggedValue | null {
    if (typeof name !== "string") mismatch("a body's name", name);
    return name === "" ? null : { $: "body", value: bodies.bodyId(name) };
  },
  handle(type, id): TaggedValue {
    return isHandleId(id) ? { $: "handle", type, value: id } : mismatch(`the id of a ${type}`, id);
  },
});
