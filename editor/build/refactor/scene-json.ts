/** A scene as its file writes it. Unlike a parsed scene, it has no defaults filled in, and it may be invalid. */
import { parse } from "jsonc-parser";
import { isJsonObject, type JsonObject, type JsonSchema, KINDS, type Kind } from "../../../runtime/scene/index";
import { InputError } from "../../../runtime/text/index";

export type SceneJson = Partial<Record<Kind, Record<string, JsonObject>>> & {
  prefabs?: Record<string, string | SceneJson>;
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

export const isNameTaken = (scene: SceneJson, name: string): boolean =>
  name === "world" || name === "__proto__" || kindOf(scene, name) !== undefined;

/** Throws `InputError` unless an entity or a prefab may have this name. */
export function checkName(name: string): void {
  if (!/^[A-Za-z_]\w{0,63}$/.test(name))
    throw new InputError("A name has up to 64 letters (A to Z), digits and underscores, and starts with no digit.");
}

export const entryOf = (scene: SceneJson, name: string): JsonObject | undefined =>
  scene[kindOf(scene, name) as Kind]?.[name];

/** The scene with new entries for some of its entities. */
export function withEntries(scene: SceneJson, entries: Iterable<readonly [string, JsonObject]>): SceneJson {
  const result = { ...scene };
  for (const [name, entry] of entries) {
    const kind = kindOf(scene, name) as Kind;
    if (result[kind] === scene[kind]) result[kind] = { ...scene[kind] };
    Object.assign(result[kind] as object, { [name]: entry });
  }
  return result;
}

/** The entity in the scene's own text that has this name, or whose expansion has: an instance or a ragdoll. */
export function definingEntity(scene: SceneJson, name: string): string | undefined {
  const [head] = name.replace(/^\//, "").split("/");
  if (kindOf(scene, head)) return head;
  const ragdolls = Object.keys(scene.ragdolls ?? {}).filter((ragdoll) => head.startsWith(`${ragdoll}_`));
  return ragdolls.sort((p, q) => q.length - p.length)[0];
}

/** The body that a key such as `on` or `b` names. Undefined for the world. */
export const bodyNamed = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "world" ? value.replace(/^\//, "") : undefined;

/** The parts and the chips. */
export const mountedEntries = ({ parts, chips }: SceneJson): [string, JsonObject][] =>
  Object.entries({ ...parts, ...chips });

/** An entity's own name, followed by the names that it generates if it is shorthand. */
export function namesOf(schema: JsonSchema, scene: SceneJson, name: string): string[] {
  const kind = kindOf(scene, name);
  const members = (kind && schema.properties?.[kind].members) ?? [];
  return [name, ...members.map((member) => `${name}_${member}`)];
}
