/** Finds the strings in a scene that name an entity. The schema's `refers` annotations tell which strings are names. */
import {
  isKind,
  type JsonSchema,
  KINDS,
  type Reference,
  referencesIn,
  schemaAt,
  type TextPath,
  valueAt,
} from "../../../runtime/scene/index";
import { definingEntity, kindOf, type SceneJson } from "./scene-json";

/** The information, besides a scene's text, that is needed to tell which strings are names. */
export interface NameContext {
  /** The scene's annotated JSON Schema. */
  readonly schema: JsonSchema;
  /** The chips' inputs whose value is a body's name, as signals. Only the loaded scripts know these. */
  readonly bodyInputs: readonly string[];
}

/** An entity's definition, or a reference to the entity. */
export interface SceneMention extends Pick<Reference, "text" | "path" | "part"> {
  /** The index of the entity's name among the dotted segments of `text`. */
  readonly segment: number;
  /** The path of the part of the scene that depends on the entity. */
  readonly dependent: TextPath;
  readonly isPattern?: boolean;
}

/** An instance's override of a key that names a body or a joint. */
const OVERRIDE_OF_NAME = /^[^.]+\.(a|b|on|joint|driver|driven)$/;

/** A setting may begin with a kind, as in `bodies.cart.mass`. */
const nameSegment = (setting: string): number => (isKind(setting.split(".")[0]) ? 1 : 0);

function settingTakesName({ schema, bodyInputs }: NameContext, scene: SceneJson, setting: string): boolean {
  const segments = setting.split(".");
  const [owner, ...keys] = segments.slice(nameSegment(setting));
  const kind = kindOf(scene, owner);
  const path = kind ? [kind, owner, ...keys] : segments;
  const refers = schemaAt(schema, scene, path)?.refers;
  return refers === "body" || refers === "joint" || bodyInputs.includes(`${owner}.${keys.at(-1)}`);
}

/** The paths of the values that a key's referent takes, if those values are entities' names. */
function nameValuePaths(context: NameContext, scene: SceneJson, { refers, text, path }: Reference): TextPath[] {
  if (refers === "setting") {
    const values = valueAt(scene, path);
    return Array.isArray(values) && settingTakesName(context, scene, text) ? values.map((_, i) => [...path, i]) : [];
  }
  const signal =
    refers === "input" ? `${path.at(-3)}.${text}` : refers === "override" ? `${path.at(-3)}/${text}` : text;
  const takesName =
    context.bodyInputs.some((input) => (path[0] === "prefabs" ? input.endsWith(`/${signal}`) : input === signal)) ||
    (refers === "override" && OVERRIDE_OF_NAME.test(text));
  // A wire's value is a signal, which is a reference of its own.
  return takesName && !schemaAt(context.schema, scene, path)?.refers ? [path] : [];
}

function* mentionsFor(context: NameContext, scene: SceneJson, reference: Reference): Iterable<SceneMention> {
  const { refers, text, path, part } = reference;
  // An entity outlives one of its input values, and a timeline entry outlives one of its actions.
  const isOptional = ["input", "override", "bodyPattern"].includes(refers) || path[0] === "timeline";
  const dependent = isOptional && path[0] !== "prefabs" ? path : path.slice(0, 2);
  const mention = { text, path, part, dependent, segment: 0 };
  if (refers === "body" || refers === "joint" || refers === "signal") yield mention;
  else if (refers === "bodyPattern") yield { ...mention, isPattern: true };
  else if (refers === "setting") yield { ...mention, segment: nameSegment(text) };
  for (const valuePath of part === "key" ? nameValuePaths(context, scene, reference) : []) {
    const value = valueAt(scene, valuePath);
    if (typeof value === "string") yield { ...mention, text: value, path: valuePath, part: "value" };
  }
}

/** Every mention of every entity. */
export function mentionsInScene(context: NameContext, scene: SceneJson): SceneMention[] {
  const definitions = KINDS.flatMap((kind) =>
    Object.keys(scene[kind] ?? {}).map(
      (name): SceneMention => ({ text: name, path: [kind, name], part: "key", segment: 0, dependent: [kind, name] }),
    ),
  );
  const references = [...referencesIn(context.schema, scene)];
  const mentions = references.flatMap((reference) => [...mentionsFor(context, scene, reference)]);
  return [...definitions, ...mentions.filter((mention) => !isLocalToPrefab(scene, mention))];
}

/** A name in a prefab means the prefab's own entity if it has one, and otherwise an entity outside. */
function isLocalToPrefab(scene: SceneJson, { path, text }: SceneMention): boolean {
  if (path[0] !== "prefabs" || text.startsWith("/")) return false;
  return definingEntity(scene.prefabs?.[path[1]] as SceneJson, text.split(".")[0]) !== undefined;
}

/** The entity's name. For an entity in an instance, it is the instance's name. */
export const mentionedName = ({ text, segment }: SceneMention): string =>
  text.split(".")[segment]?.replace(/^\//, "").split("/")[0];

/** The mention's text, with `to` in place of the start of the name, which is `from`. */
export function renamedText({ text, segment }: SceneMention, from: string, to: string): string {
  const segments = text.split(".");
  return segments.with(segment, segments[segment].replace(from, to)).join(".");
}
