/** The little of JSON Schema that forms are made from. */
import type { Entry, Kind } from "./scene-text";

export interface Schema {
  readonly type?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: string;
  readonly enum?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  /** Of each value in a record. */
  readonly additionalProperties?: Schema;
  readonly items?: Schema | readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
}

/** Each type of joint or of part, by name. */
export const typesOf = (scene: Schema, kind: Kind): Map<string, Schema> =>
  new Map(
    scene.properties?.[kind].additionalProperties?.oneOf?.map((each) => [each.properties?.type.const as string, each]),
  );

export const schemaFor = (scene: Schema, kind: Kind, entry: Entry): Schema | undefined =>
  kind === "joints" || kind === "parts"
    ? typesOf(scene, kind).get(entry.type as string)
    : scene.properties?.[kind].additionalProperties;

/** The few values that a setting can have, if they are few. */
export function choicesOf(schema: Schema): unknown[] | undefined {
  if (schema.type === "boolean") return [true, false];
  if (schema.const !== undefined) return [schema.const];
  const each = schema.anyOf?.map(choicesOf);
  return schema.enum?.slice() ?? (each?.every(Boolean) ? each.flat() : undefined);
}
