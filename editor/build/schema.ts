/** Queries on the scene's JSON Schema for the editor's menus and forms. */
import type { JsonSchema, Kind } from "../../runtime/scene/index";

/** The schema of each type of joint or of part, by the type's name. */
export const deviceSchemas = (scene: JsonSchema, kind: Kind): Map<string, JsonSchema> =>
  new Map(
    scene.properties?.[kind].additionalProperties?.oneOf?.map((each) => [each.properties?.type.const as string, each]),
  );

/** The values that a setting can have, if the schema lists them all. */
export function choicesOf(schema: JsonSchema): unknown[] | undefined {
  if (schema.type === "boolean") return [true, false];
  if (schema.const !== undefined) return [schema.const];
  const each = schema.anyOf?.map(choicesOf);
  return schema.enum?.slice() ?? (each?.every(Boolean) ? each.flat() : undefined);
}
