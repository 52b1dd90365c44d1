/**
 * Reads a scene's JSON together with the annotated JSON Schema, to find what each key means. The JSON need not be
 * valid. This file needs neither zod nor the engine, so the editor's page can use it cheaply.
 */
import type { JsonObject, JsonSchema, Referent } from "./schema/annotations";
import type { TextPath } from "./text-edits";

/** A string in a scene that names something. */
export interface Reference {
  readonly refers: Referent;
  readonly text: string;
  readonly path: TextPath;
  /** Whether the string is the last key of `path`, or the value at `path`. */
  readonly part: "key" | "value";
}

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const valueAt = (json: unknown, path: TextPath): unknown =>
  path.reduce((value, key) => (value as JsonObject | undefined)?.[key], json);

/** Picks the member of a union that describes this object or list. */
function variantFor(schema: JsonSchema | undefined, value: unknown): JsonSchema | undefined {
  if (typeof value !== "object" || value === null) return schema;
  if (schema?.oneOf) return schema.oneOf.find((each) => each.properties?.type.const === (value as JsonObject).type);
  return schema?.anyOf?.find(({ type }) => type === (Array.isArray(value) ? "array" : "object")) ?? schema;
}

function childSchema(schema: JsonSchema | undefined, key: string | number): JsonSchema | undefined {
  const { properties = {}, additionalProperties, items } = schema ?? {};
  if (items) return Array.isArray(items) ? items[Number(key)] : (items as JsonSchema);
  // A closed object has `additionalProperties: false`.
  return Object.hasOwn(properties, key) ? properties[key] : additionalProperties || undefined;
}

/** The schema of the value at `path`, which `json` may lack. Undefined if the schema has no such key. */
export function schemaAt(schema: JsonSchema | undefined, json: unknown, path: TextPath): JsonSchema | undefined {
  const variant = variantFor(schema, json);
  if (path.length === 0) return variant;
  return schemaAt(childSchema(variant, path[0]), valueAt(json, [path[0]]), path.slice(1));
}

/** Every key and value that the schema annotates with `refers`. Each reference's path begins with `path`. */
export function* referencesIn(schema: JsonSchema | undefined, json: unknown, path: TextPath = []): Iterable<Reference> {
  if (typeof json === "string" && schema?.refers) yield { refers: schema.refers, text: json, path, part: "value" };
  if (!schema || typeof json !== "object" || json === null) return;
  const variant = variantFor(schema, json);
  const refers = variant?.propertyNames?.refers;
  for (const [key, value] of Array.isArray(json) ? json.entries() : Object.entries(json)) {
    if (refers) yield { refers, text: String(key), path: [...path, key], part: "key" };
    if (typeof value !== "number") yield* referencesIn(childSchema(variant, key), value, [...path, key]);
  }
}
