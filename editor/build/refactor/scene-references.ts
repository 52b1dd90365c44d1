/** Renaming and removing a thing in a scene's text, together with all in the scene that refers to it. */
import { findNodeAtLocation, getNodePath, type Node, parse } from "jsonc-parser";
import {
  commentsIn,
  matchesPattern,
  parseSceneTree,
  RAGDOLL_MEMBERS,
  splice,
  type TextPath,
  withoutValueAt,
} from "../../../runtime/scene/index";

export const KINDS = ["bodies", "parts", "joints", "chips", "ragdolls"] as const;
export type Kind = (typeof KINDS)[number];

export type Entry = Readonly<Record<string, unknown>>;
export type SceneData = Partial<Record<Kind, Record<string, Entry>>> & {
  world?: Entry;
  wires?: Record<string, string>;
  materials?: Entry;
  timeline?: Entry[];
  expect?: Entry[];
  cost?: Entry[];
};

/** Undefined while the text is not sound JSON. */
export function readScene(text: string): SceneData | undefined {
  const errors: never[] = [];
  const data = parse(text, errors, { allowTrailingComma: true });
  const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
  const sound = (list: unknown): boolean =>
    list === undefined || (isObject(list) && Object.values(list as object).every(isObject));
  return errors.length === 0 && isObject(data) && KINDS.every((kind) => sound(data[kind])) ? data : undefined;
}

export const kindOf = (scene: SceneData, name: string): Kind | undefined =>
  KINDS.find((kind) => Object.hasOwn(scene[kind] ?? {}, name));

export const valueAt = (data: unknown, path: TextPath): unknown =>
  path.reduce((value, key) => (value as Entry | undefined)?.[key], data);

/** The names that a thing answers to: its own, and for a ragdoll those of its bodies and joints. */
export const namesOf = (scene: SceneData, name: string): string[] =>
  kindOf(scene, name) === "ragdolls" ? [name, ...RAGDOLL_MEMBERS.map((member) => `${name}_${member}`)] : [name];

/** A string in the scene that names a thing. */
interface Mention {
  readonly node: Node;
  /** Which of the string's dotted segments is the name. */
  readonly segment: number;
  /** The part of the scene that makes no sense without the thing. */
  readonly holder: TextPath;
}

const isKind = (key: unknown): key is Kind => KINDS.includes(key as Kind);
const BODY_KEYS = ["a", "b", "on"];

/** A key of `vary` may begin with a kind, as in `bodies.cart.mass`. */
const nameSegment = (setting: string): number => (isKind(setting.split(".")[0]) ? 1 : 0);

function holderOfKey(path: TextPath): TextPath | undefined {
  const [top, , key] = path;
  const isOwn = path.length === 2 && (isKind(top) || top === "wires" || top === "vary");
  return isOwn || (top === "timeline" && key === "set" && path.length === 4) ? path : undefined;
}

function holderOfValue(path: TextPath, bodyInputs: readonly string[]): TextPath | undefined {
  const [top, name, key, inner] = path.map(String);
  if (top === "wires") return path;
  if (top === "expect" || top === "cost") return key === "signal" ? path.slice(0, 2) : undefined;
  if (top === "timeline") return key === "push" || key === "move" || bodyInputs.includes(inner) ? path : undefined;
  if (top === "vary") {
    const [owner, ...rest] = name.split(".").slice(nameSegment(name));
    const last = rest.at(-1) ?? "";
    return BODY_KEYS.includes(last) || bodyInputs.includes(`${owner}.${last}`) ? path.slice(0, 2) : undefined;
  }
  if (!isKind(top)) return undefined;
  if (key === "inputs") return bodyInputs.includes(`${name}.${inner}`) ? path : undefined;
  return key === "match" ? path : BODY_KEYS.includes(key) ? path.slice(0, 2) : undefined;
}

function* stringsIn(node: Node | undefined): Iterable<Node> {
  for (const child of node?.children ?? []) yield* stringsIn(child);
  if (node?.type === "string") yield node;
}

function mentionsIn(root: Node | undefined, names: readonly string[], bodyInputs: readonly string[]): Mention[] {
  return [...stringsIn(root)].flatMap((node) => {
    const segments: string[] = node.value.split(".", 2);
    if (!segments.some((each) => names.includes(each))) return [];
    const path = getNodePath(node);
    const isKey = node.parent?.type === "property" && node.parent.children?.[0] === node;
    const segment = isKey && path[0] === "vary" ? nameSegment(node.value) : 0;
    const holder = isKey ? holderOfKey(path) : holderOfValue(path, bodyInputs);
    return holder && names.includes(segments[segment]) ? { node, segment, holder } : [];
  });
}

/** A part of the scene in words, such as `the wire to jet.A`. */
function describe(scene: SceneData, [top, name, key, inner]: TextPath): string {
  if (top === "wires") return `the wire to ${name}`;
  if (top === "vary") return `the variation of ${name}`;
  if (top === "expect" || top === "cost")
    return `${top === "cost" ? "a cost term" : "an expectation"} on ${scene[top]?.[name as number].signal}`;
  if (top === "timeline") {
    const { at, tick } = scene.timeline?.[name as number] ?? {};
    return `the ${inner ? `setting of ${inner}` : key} at ${at === undefined ? `tick ${tick}` : `${at} s`}`;
  }
  if (key !== undefined) return `the ${inner ?? key} of ${name}`;
  return `the ${scene[top as Kind]?.[name].type ?? (top === "chips" ? "chip" : "body")} ${name}`;
}

export interface SceneChange {
  readonly text: string;
  /** Each other part of the scene that has changed or gone, in words. */
  readonly others: readonly string[];
}

/** `bodyInputs` are the chips' inputs whose value is a body's name. */
export function renamed(text: string, from: string, to: string, bodyInputs: readonly string[] = []): SceneChange {
  const scene = readScene(text) ?? {};
  const mentions = mentionsIn(parseSceneTree(text), namesOf(scene, from), bodyInputs);
  const others = mentions.filter(({ holder: [top, name] }) => !(isKind(top) && name === from));
  return {
    text: mentions.reduceRight((result, { node, segment }) => {
      const segments: string[] = node.value.split(".");
      const value = segments.with(segment, to + segments[segment].slice(from.length)).join(".");
      return splice(result, node.offset, node.offset + node.length, JSON.stringify(value));
    }, text),
    others: others.map(({ holder }) => describe(scene, holder)),
  };
}

/** The target finders whose pattern fits one name and not the other. */
export const findersAffected = (scene: SceneData, from: string, to: string): string[] =>
  Object.entries(scene.parts ?? {}).flatMap(([name, { match }]) =>
    typeof match === "string" && match.includes("*") && matchesPattern(from, match) !== matchesPattern(to, match)
      ? `The target finder ${name} looks for "${match}", which ${matchesPattern(to, match) ? "will now" : "will no longer"} fit.`
      : [],
  );

/** The keys of each action that a timeline entry may have. */
const ACTION_KEYS: Readonly<Record<string, readonly string[]>> = {
  push: ["push", "impulse", "torque"],
  move: ["move", "pos", "angles", "over"],
};

/** `vary` names a timeline entry by its index, which falls when an earlier entry goes. */
function withoutTimelineEntry(text: string, index: number, others: string[]): string {
  const keys = findNodeAtLocation(parseSceneTree(text) as Node, ["vary"])?.children?.map(
    ({ children }) => children?.[0],
  );
  const renumbered = ((keys ?? []) as Node[]).reduceRight((result, { value, offset, length }) => {
    const at = Number(/^timeline\.(\d+)/.exec(value)?.[1]);
    if (at === index) others.push(describe({}, ["vary", value]));
    if (!(at >= index)) return result;
    const key = at === index ? "" : value.replace(/\d+/, String(at - 1));
    const edited = splice(result, offset, offset + length, JSON.stringify(key));
    return key ? edited : withoutValueAt(edited, ["vary", key]);
  }, text);
  return withoutValueAt(renumbered, ["timeline", index]);
}

/** The entry itself goes with its last action. */
function withoutAction(text: string, holder: TextPath, others: string[]): string {
  const [, index, action] = holder as [string, number, string];
  const paths = ACTION_KEYS[action]?.map((key) => ["timeline", index, key]) ?? [holder];
  const shorter = paths.reduce((result, path) => withoutValueAt(result, path), text);
  const { set = {}, push, move } = readScene(shorter)?.timeline?.[index] ?? {};
  return (push ?? move ?? Object.keys(set as object)[0]) ? shorter : withoutTimelineEntry(text, index, others);
}

/** The comments inside a removed thing go with it. `names` are those of all the things that have gone. */
export function removed(
  start: string,
  name: string,
  bodyInputs: readonly string[] = [],
): SceneChange & { readonly names: readonly string[] } {
  const scene = readScene(start) ?? {};
  const root = parseSceneTree(start);
  const names = namesOf(scene, name);
  const isThing = (holder: TextPath): boolean => isKind(holder[0]) && holder.length === 2;
  let holders: TextPath[] = [];
  for (let known = 0; known < names.length; ) {
    known = names.length;
    // A target finder without its `match` would look for every body.
    holders = mentionsIn(root, names, bodyInputs).flatMap(({ holder }) => (holder[2] === "match" ? [] : [holder]));
    for (const holder of holders) if (isThing(holder) && !names.includes(`${holder[1]}`)) names.push(`${holder[1]}`);
  }
  const distinct = [...new Map(holders.map((holder) => [holder.join("/"), holder])).values()].filter(
    (holder) => isThing(holder) || !(isKind(holder[0]) && names.includes(`${holder[1]}`)),
  );
  const others = distinct.flatMap((holder) => (isThing(holder) && holder[1] === name ? [] : describe(scene, holder)));
  // From the last to the first, so that the indexes of those still to do hold. Removing a timeline entry changes keys of `vary`, so those go first.
  const ordered = distinct.toSorted((p, q) => Number(p[0] === "vary") - Number(q[0] === "vary"));
  const text = ordered.reduceRight(
    (result, holder) =>
      holder[0] === "timeline"
        ? withoutAction(result, holder, others)
        : withoutValueAt(result, holder, { whole: isThing(holder) }),
    start,
  );
  const lost = commentsIn(start).length - commentsIn(text).length;
  if (lost) others.push(`${lost} comment${lost > 1 ? "s" : ""} inside what was removed`);
  return { text, others, names };
}
