/** Renames or removes an entity in a scene's text, and updates everything in the scene that refers to the entity. */
import { findNodeAtLocation, type Node } from "jsonc-parser";
import {
  commentsIn,
  isJsonObject,
  isKind,
  type JsonSchema,
  type Kind,
  matchesPattern,
  parseSceneTree,
  referencesIn,
  schemaAt,
  splice,
  type TextPath,
  withoutValueAt,
} from "../../../runtime/scene/index";
import { countOf } from "../../project/name-list";
import { namesOf, readScene, type SceneJson } from "./scene-json";
import { mentionedName, mentionsInScene, type NameContext, renamedText, type SceneMention } from "./scene-mentions";

export interface SceneEdit {
  readonly text: string;
  /** A description of each other part of the scene that was changed or removed. */
  readonly others: readonly string[];
}

/** Pairs each mention with its string in the text, and sorts the mentions by position. */
function locate(text: string, mentions: readonly SceneMention[]): (SceneMention & { readonly node: Node })[] {
  const root = parseSceneTree(text) as Node;
  return mentions
    .flatMap((mention) => {
      const value = findNodeAtLocation(root, [...mention.path]);
      const node = mention.part === "key" ? value?.parent?.children?.[0] : value;
      // A repeated key can make the tree differ from the JSON.
      return node?.value === mention.text ? { ...mention, node } : [];
    })
    .sort((a, b) => a.node.offset - b.node.offset);
}

/** Describes a part of the scene in words, such as `the wire to jet.A`. */
function describe(schema: JsonSchema, scene: SceneJson, [top, name, key, inner]: TextPath): string {
  if (top === "wires") return `the wire to ${name}`;
  if (top === "prefabs") return `the prefab ${name}`;
  if (top === "vary") return `the variation of ${name}`;
  if (top === "expect" || top === "cost")
    return `${top === "cost" ? "a cost term" : "an expectation"} on ${scene[top]?.[name as number].signal}`;
  if (top === "timeline") {
    const { at, tick } = scene.timeline?.[name as number] ?? {};
    return `the ${inner ? `setting of ${inner}` : key} at ${at === undefined ? `tick ${tick}` : `${at} s`}`;
  }
  if (key !== undefined) return `the ${inner ?? key} of ${name}`;
  return `the ${scene[top as Kind]?.[name].type ?? schema.properties?.[top].entity} ${name}`;
}

/** Replaces the string of each mention. */
export const withMentionsReplaced = (
  text: string,
  mentions: readonly SceneMention[],
  replacementFor: (mention: SceneMention) => string,
): string =>
  locate(text, mentions).reduceRight((result, mention) => {
    const { offset, length } = mention.node;
    return splice(result, offset, offset + length, JSON.stringify(replacementFor(mention)));
  }, text);

export function renameEntity(context: NameContext, text: string, from: string, to: string): SceneEdit {
  const scene = readScene(text) ?? {};
  const names = namesOf(context.schema, scene, from);
  const mentions = locate(
    text,
    mentionsInScene(context, scene).filter((mention) => names.includes(mentionedName(mention))),
  );
  const others = mentions.filter(({ dependent: [top, name] }) => !(isKind(top) && name === from));
  return {
    text: withMentionsReplaced(text, mentions, (mention) => renamedText(mention, from, to)),
    others: others.map(({ dependent }) => describe(context.schema, scene, dependent)),
  };
}

/** A warning for each wildcard pattern that matches only one of the two names. */
export const patternWarnings = (schema: JsonSchema, scene: SceneJson, from: string, to: string): string[] =>
  [...referencesIn(schema, scene)].flatMap(({ refers, text, path }) =>
    refers === "bodyPattern" && text.includes("*") && matchesPattern(from, text) !== matchesPattern(to, text)
      ? `The target finder ${path[1]} looks for "${text}", which ${matchesPattern(to, text) ? "will now" : "will no longer"} match.`
      : [],
  );

/** `vary` names a timeline entry by its index, so the keys that name later entries are renumbered. */
function withoutTimelineEntry(text: string, index: number, others: string[]): string {
  const keys = findNodeAtLocation(parseSceneTree(text) as Node, ["vary"])?.children?.map(
    ({ children }) => children?.[0],
  );
  const renumbered = ((keys ?? []) as Node[]).reduceRight((result, { value, offset, length }) => {
    const at = Number(/^timeline\.(\d+)/.exec(value)?.[1]);
    if (at === index) others.push(describe({}, {}, ["vary", value]));
    if (!(at >= index)) return result;
    const key = at === index ? "" : value.replace(/\d+/, String(at - 1));
    const edited = splice(result, offset, offset + length, JSON.stringify(key));
    return key ? edited : withoutValueAt(edited, ["vary", key]);
  }, text);
  return withoutValueAt(renumbered, ["timeline", index]);
}

/**
 * Removes an action from a timeline entry, or one signal from a `set` action. An entry with no action left is removed
 * too.
 */
function withoutAction(schema: JsonSchema, text: string, path: TextPath, others: string[]): string {
  const [, index, action, signal] = path as [string, number, string, string?];
  const properties = Object.entries(schemaAt(schema, undefined, ["timeline", 0])?.properties ?? {});
  const actionPaths = properties.filter(([, each]) => each.action === action).map(([key]) => ["timeline", index, key]);
  const shorter = (signal === undefined ? actionPaths : [path]).reduce(
    (rest, each) => withoutValueAt(rest, each),
    text,
  );
  const entry = readScene(shorter)?.timeline?.[index] ?? {};
  const isEmpty = (value: unknown): boolean => (isJsonObject(value) ? Object.keys(value).length === 0 : !value);
  const hasAction = properties.some(([key, each]) => each.action === key && !isEmpty(entry[key]));
  return hasAction ? shorter : withoutTimelineEntry(text, index, others);
}

const isEntityPath = (path: TextPath): boolean => isKind(path[0]) && path.length === 2;

/**
 * Also removes the entities that depend on the named ones, and the comments inside every removed entity. `names` lists
 * all the removed entities.
 */
export function removeEntity(
  context: NameContext,
  original: string,
  ...selected: string[]
): SceneEdit & { readonly names: readonly string[] } {
  const { schema } = context;
  const scene = readScene(original) ?? {};
  const names = new Set(selected.flatMap((name) => namesOf(schema, scene, name)));
  // A pattern stays, because a target finder without one would look for every body. A prefab is never changed.
  const candidates = mentionsInScene(context, scene).filter(
    ({ isPattern, path }) => !isPattern && path[0] !== "prefabs",
  );
  let mentions: SceneMention[] = [];
  for (let known = 0; known < names.size; ) {
    known = names.size;
    mentions = candidates.filter((mention) => names.has(mentionedName(mention)));
    for (const { dependent } of mentions) if (isEntityPath(dependent)) names.add(`${dependent[1]}`);
  }
  const byPath = new Map(locate(original, mentions).map(({ dependent }) => [dependent.join("/"), dependent]));
  const paths = [...byPath.values()].filter(
    (path) => isEntityPath(path) || !(isKind(path[0]) && names.has(`${path[1]}`)),
  );
  const others = paths.flatMap((path) =>
    isEntityPath(path) && selected.includes(`${path[1]}`) ? [] : describe(schema, scene, path),
  );
  // Removal runs from last to first, so that the remaining indices stay valid. The keys of `vary` go first, because
  // removing a timeline entry renumbers them.
  const ordered = paths.toSorted((p, q) => Number(p[0] === "vary") - Number(q[0] === "vary"));
  const text = ordered.reduceRight(
    (result, path) =>
      path[0] === "timeline"
        ? withoutAction(schema, result, path, others)
        : withoutValueAt(result, path, { withComments: isEntityPath(path) }),
    original,
  );
  const lost = commentsIn(original).length - commentsIn(text).length;
  if (lost) others.push(`${countOf(lost, "comment")} inside what was removed`);
  return { text, others, names: [...names] };
}
