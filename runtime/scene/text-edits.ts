/** Edits to a scene's text. Each edit preserves all other characters, including comments. */
import { createScanner, findNodeAtLocation, getNodePath, getNodeValue, type Node, parseTree } from "jsonc-parser";
import { InputError } from "../text/errors";

export type TextPath = readonly (string | number)[];

export const parseSceneTree = (text: string): Node | undefined => parseTree(text, [], { allowTrailingComma: true });

/** Formats a value as JSON on one line, with the spacing that the example scenes use. */
function format(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(format).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const properties = Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${JSON.stringify(key)}: ${format(each)}`,
  );
  return properties.length ? `{ ${properties.join(", ")} }` : "{}";
}

export const splice = (text: string, from: number, to: number, insert = ""): string =>
  text.slice(0, from) + insert + text.slice(to);

const endOf = ({ offset, length }: Node): number => offset + length;
const lineStart = (text: string, at: number): number => text.lastIndexOf("\n", at - 1) + 1;
const indentAt = (text: string, at: number): string => /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? "";

/** The offset of the comma that follows a node, if there is one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** The comments in a piece of a scene's text. */
export function commentsIn(text: string): string[] {
  const comments: string[] = [];
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (/^\/[/*]/.test(token)) comments.push(token);
  }
  return comments;
}

const newlineOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** The comments inside a node, formatted for insertion at the node's start. */
function commentsFrom(text: string, node: Node): string {
  const lineEnd = newlineOf(text) + indentAt(text, node.offset);
  return commentsIn(text.slice(node.offset, endOf(node)))
    .map((comment) => comment + (comment.startsWith("//") ? lineEnd : " "))
    .join("");
}

/**
 * Appends properties or items. Each member gets its own line if the container spans several lines, or if the container
 * is empty and `isSection` is set. A section is a top-level record, such as `bodies`. A member's later lines are
 * indented to match.
 */
function withMembers(text: string, container: Node, members: readonly string[], isSection: boolean): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const newline = newlineOf(text);
  const afterContent = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, container.offset);
  const indented = (lines: string, indent: string): string => lines.replace(/\r?\n/g, newline + indent);
  const inline = indented(members.join(", "), last ? indentAt(text, endOf(last)) : outer);
  const onLines = (indent: string): string => indented(`\n${members.join(",\n")}`, indent);
  if (!last) {
    const hasLines = text.slice(container.offset, close).includes("\n");
    const onOneLine = container.type === "array" ? inline : ` ${inline} `;
    if (!isSection && !hasLines) return splice(text, afterContent, close, onOneLine);
    return splice(text, afterContent, close, `${onLines(`${outer}  `)}${newline}${outer}`);
  }
  if (!text.slice(endOf(last), close).includes("\n")) return splice(text, endOf(last), endOf(last), `, ${inline}`);
  const hasComma = commaAfter(text, last) !== undefined;
  const longer = splice(text, afterContent, afterContent, onLines(indentAt(text, last.offset)) + (hasComma ? "," : ""));
  return hasComma ? longer : splice(longer, endOf(last), endOf(last), ",");
}

const isSection = (path: TextPath): boolean => path.length === 1 && path[0] !== "world";

const property = (key: string, valueText: string): string => `${JSON.stringify(key)}: ${valueText}`;

function nodeAt(text: string, path: TextPath): Node | undefined {
  const root = parseSceneTree(text);
  return root && findNodeAtLocation(root, [...path]);
}

/** Rewrites only the members that differ, so that the rest keep their layout and their comments. */
function withNodeValue(text: string, node: Node, value: unknown): string {
  if (format(getNodeValue(node)) === format(value)) return text;
  const children = node.children ?? [];
  const members = children.map((child, i): [string | number, Node] =>
    child.type === "property" ? [child.children?.[0].value, child.children?.[1] as Node] : [i, child],
  );
  const type = Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
  if (!node.children || node.type !== type)
    return splice(text, node.offset, endOf(node), commentsFrom(text, node) + format(value));
  const wanted = new Map<string | number, unknown>(
    Array.isArray(value) ? value.entries() : Object.entries(value as object).filter(([, each]) => each !== undefined),
  );
  // Members are edited from last to first, so that the remaining offsets stay valid.
  const result = members.reduceRight(
    (edited, [key, child]) => (wanted.has(key) ? withNodeValue(edited, child, wanted.get(key)) : edited),
    text,
  );
  const removed = members.toReversed().filter(([key]) => !wanted.delete(key));
  if (removed.length + wanted.size === 0) return result;
  // Each removal and addition parses its text again, so they work on this node's text alone.
  const end = endOf(node) + result.length - text.length;
  const start = newlineOf(text) + indentAt(text, node.offset);
  let own = removed.reduce((rest, [key]) => withoutValueAt(rest, [key]), start + result.slice(node.offset, end));
  const added = Array.from(wanted, ([key, each]) =>
    typeof key === "number" ? format(each) : property(key, format(each)),
  );
  if (added.length) own = withMembers(own, parseSceneTree(own) as Node, added, isSection(getNodePath(node)));
  return splice(result, node.offset, end, own.slice(start.length));
}

/**
 * Sets a value, and creates any missing objects on its path. The index just past a list's end appends an item.
 * Throws `InputError` if the path leads through a value of another type.
 */
export function withValueAt(text: string, path: TextPath, value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return withNodeValue(text, node, value);
  if (path.length === 0) throw new InputError("The scene is empty.");
  const [parentPath, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = nodeAt(text, parentPath);
  if (parent?.type === "array" && key === parent.children?.length)
    return withMembers(text, parent, [format(value)], false);
  if (typeof key === "number" || (parent && parent.type !== "object"))
    throw new InputError("The scene has no such place.");
  if (!parent) return withValueAt(withValueAt(text, parentPath, {}), path, value);
  return withMembers(text, parent, [property(key, format(value))], isSection(parentPath));
}

/** The text of each value in the object at `path`, with its comments, and without the indentation of its first line. */
export function propertyTextsAt(text: string, path: TextPath): Map<string, string> {
  const properties = nodeAt(text, path)?.children?.map(({ children }) => children as Node[]) ?? [];
  return new Map(
    properties.map(([key, value]) => [
      key.value,
      text.slice(value.offset, endOf(value)).replaceAll(`\n${indentAt(text, key.offset)}`, "\n"),
    ]),
  );
}

/** Adds properties, each given as its key and its value's text, to a top-level record. The record may be missing. */
export function withPropertyTexts(
  text: string,
  section: string,
  texts: readonly (readonly [string, string])[],
): string {
  if (texts.length === 0) return text;
  const ready = nodeAt(text, [section]) ? text : withValueAt(text, [section], {});
  const members = texts.map(([key, valueText]) => property(key, valueText));
  return withMembers(ready, nodeAt(ready, [section]) as Node, members, true);
}

/**
 * Removes a property or an item, if it exists. Comments beside it are kept. Comments inside it are kept too, unless
 * `withComments` is set.
 */
export function withoutValueAt(text: string, path: TextPath, { withComments = false } = {}): string {
  const value = nodeAt(text, path);
  if (!value?.parent) return text;
  const node = value.parent.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const before = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);
  const comma = ownComma ?? (before && commaAfter(text, before));
  const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  const kept = withComments ? "" : commentsFrom(text, node);
  const lead = /(\r?\n)?[ \t]*$/.exec(rest.slice(Math.max(0, node.offset - 200), node.offset))?.[0] ?? "";
  const emptiesLine = /^[ \t]*(\r?\n|$)/.test(rest.slice(endOf(node), endOf(node) + 200));
  const start = node.offset - (!kept && (emptiesLine || !lead.includes("\n")) ? lead.length : 0);
  const shorter = splice(rest, start, endOf(node), kept);
  return ownComma === undefined && comma !== undefined ? splice(shorter, comma, comma + 1) : shorter;
}

/** Moves the lines of `//` comments just above a property to the same property in another text. Returns both texts. */
export function withCommentsMoved(from: string, to: string, path: TextPath): [from: string, to: string] {
  const [source, target] = [from, to].map((text) => nodeAt(text, path)?.parent?.offset);
  if (source === undefined || target === undefined || from.slice(lineStart(from, source), source).trim())
    return [from, to];
  const end = lineStart(from, source);
  let start = end;
  while (start > 0 && /^[ \t]*\/\//.test(from.slice(lineStart(from, start - 1), start)))
    start = lineStart(from, start - 1);
  const lines = commentsIn(from.slice(start, end)).map((comment) => comment + newlineOf(to) + indentAt(to, target));
  return [splice(from, start, end), splice(to, target, target, lines.join(""))];
}
