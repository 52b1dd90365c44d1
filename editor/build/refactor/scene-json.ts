/** A scene as its file writes it. Unlike a parsed scene, it has no defaults filled in, and it may be invalid. */
import { parse } from "jsonc-parser";
import { isJsonObject, type JsonObject, type JsonSchema, KINDS, type Kind } from "../../../runtime/scene/index";

export type SceneJson = Partial<Record<Kind, Record<string, JsonObject>>> & {
  world?: JsonObject;
  wires?: Record<string, string>;
  materials?: JsonObject;
  timeline?: JsonObject[];
  expect?: JsonObject[];
  cost?: JsonObject[];
};

/** Undefined if the text has a syntax error, or if the scene or one of its entities is not an object. */
export function readScene(text: string): SceneJson | undefined {
  const errors: never[] = [];
  const json = parse(text, errors, { allowTrailingComma: true });
  const holdsObjects = (record: unknown): boolean =>
    record === undefined || (isJsonObject(record) && Object.values(record).every(isJsonObject));
  const isReadable = errors.length === 0 && isJsonObject(json) && KINDS.every((kind) => holdsObjects(json[kind]));
  return isReadable ? json : undefined;
}

export const kindOf = (scene: SceneJson, name: string): Kind | undefined =>
  KINDS.find((kind) => Object.hasOwn(scene[kind] ?? {}, name));

/** An entity's own name, followed by the names that it generates if it is shorthand. */
export function namesOf(schema: JsonSchema, scene: SceneJson, name: string): string[] {
  const kind = kindOf(scene, name);
  const members = (kind && schema.properties?.[kind].members) ?? [];
  return [name, ...members.map((member) => `${name}_${member}`)];
}
