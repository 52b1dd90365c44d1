/** Renaming and removing a thing in a scene's text, together with all that refers to it. */
import { getNodePath, type Node, parse } from "jsonc-parser";
import { ownerOf, splice, type TextPath, treeOf, withoutValueAt } from "../../runtime/tooling";

export const KINDS = ["bodies", "parts", "joints", "chips", "ragdolls"] as const;
export type Kind = (typeof KINDS)[number];

export type Entry = Readonly<Record<string, unknown>>;
export type SceneData = Partial<Record<Kind, Record<string, Entry>>> & {
  world?: Entry;
  wires?: Record<string, string>;
  materials?: Entry;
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

interface Mention {
  readonly node: Node;
  /** What makes no sense without the thing that is mentioned. */
  readonly holder: TextPath;
}

function holderOf(path: TextPath, isKey: boolean): TextPath | undefined {
  const [top, , key] = path;
  if (top === "wires" || top === "vary") return path.length === 2 ? path : undefined;
  if (top === "timeline" && key === "set") return isKey && path.length === 4 ? path : undefined;
  if (KINDS.includes(top as Kind) && path.length === 2) return isKey ? path : undefined;
  const refers = !isKey && path.length === 3 && ["a", "b", "on", "push", "move", "signal"].includes(key as string);
  return refers ? path.slice(0, 2) : undefined;
}

function* mentionsIn(node: Node | undefined, name: string): Iterable<Mention> {
  for (const child of node?.children ?? []) yield* mentionsIn(child, name);
  if (node?.type !== "string" || ownerOf(node.value) !== name) return;
  const holder = holderOf(getNodePath(node), node.parent?.type === "property" && node.parent.children?.[0] === node);
  if (holder) yield { node, holder };
}

export const renamed = (text: string, from: string, to: string): string =>
  [...mentionsIn(treeOf(text), from)].reduceRight(
    (result, { node }) =>
      splice(result, node.offset, node.offset + node.length, JSON.stringify(to + node.value.slice(from.length))),
    text,
  );

export function removed(text: string, name: string): string {
  const [mention] = mentionsIn(treeOf(text), name);
  if (!mention) return text;
  const [top, other] = mention.holder;
  const isThing = KINDS.includes(top as Kind) && other !== name;
  return removed(isThing ? removed(text, other as string) : withoutValueAt(text, mention.holder), name);
}
