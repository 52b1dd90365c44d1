/** The little of JSON Schema that forms are made from. */
import type { Entry, Kind } from "./refactor/scene-references";

export interface JsonSchema {
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: string;
  readonly enum?: readonly string[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  /** Of each value in a record. */
  readonly additionalProperties?: JsonSchema;
  readonly items?: JsonSchema | readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly anyOf?: readonly JsonSchema[];
}

/** Each type of joint or of part, by name. */
export const deviceSchemas = (scene: JsonSchema, kind: Kind): Map<string, JsonSchema> =>
  new Map(
    scene.properties?.[kind].additionalProperties?.oneOf?.map((each) => [each.properties?.type.const as string, each]),
  );

export const schemaFor = (scene: JsonSchema, kind: Kind, entry: Entry): JsonSchema | undefined =>
  kind === "joints" || kind === "parts"
    ? deviceSchemas(scene, kind).get(entry.type as string)
    : scene.properties?.[kind].additionalProperties;

/** The few values that a setting can have, if they are few. */
export function choicesOf(schema: JsonSchema): unknown[] | undefined {
  if (schema.type === "boolean") return [true, false];
  if (schema.const !== undefined) return [schema.const];
  const each = schema.anyOf?.map(choicesOf);
  return schema.enum?.slice() ?? (each?.every(Boolean) ? each.flat() : undefined);
}
