/** Changes to a scene's text that leave every other character, comments included, as it was. */
import { createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { InputError } from "./error";

export type TextPath = readonly (string | number)[];

export const treeOf = (text: string): Node | undefined => parseTree(text, [], { allowTrailingComma: true });

/** On one line, as scenes are written by hand. */
function written(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const properties = Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${JSON.stringify(key)}: ${written(each)}`,
  );
  return properties.length ? `{ ${properties.join(", ")} }` : "{}";
}

export const splice = (text: string, from: number, to: number, insert = ""): string =>
  text.slice(0, from) + insert + text.slice(to);

const endOf = ({ offset, length }: Node): number => offset + length;
const lineStart = (text: string, at: number): number => text.lastIndexOf("\n", at - 1) + 1;
const indentAt = (text: string, at: number): string => /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? "";

/** Where the comma after a node is, if it has one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Adds a last property: on a line of its own if the object has lines, or is one of the scene's lists of things. */
function withProperty(text: string, object: Node, property: string, isList: boolean): string {
  const last = object.children?.at(-1);
  const close = endOf(object) - 1;
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const afterContent = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, object.offset);
  if (!last) {
    const hasLines = text.slice(object.offset, close).includes("\n");
    if (!isList && !hasLines) return splice(text, afterContent, close, ` ${property} `);
    return splice(text, afterContent, close, `${newline}${outer}  ${property}${newline}${outer}`);
  }
  if (!text.slice(endOf(last), close).includes("\n")) return splice(text, endOf(last), endOf(last), `, ${property}`);
  const hasComma = commaAfter(text, last) !== undefined;
  const longer = splice(
    text,
    afterContent,
    afterContent,
    `${newline}${indentAt(text, last.offset)}${property}${hasComma ? "," : ""}`,
  );
  return hasComma ? longer : splice(longer, endOf(last), endOf(last), ",");
}

/** Sets a value, and makes the objects that lead to it. Throws `InputError` if something else is in the way. */
export function withValueAt(text: string, path: TextPath, value: unknown): string {
  const root = treeOf(text);
  const node = root && findNodeAtLocation(root, [...path]);
  if (node) return splice(text, node.offset, endOf(node), written(value));
  if (path.length === 0) throw new InputError("The scene is empty.");
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = root && findNodeAtLocation(root, above);
  if (typeof key === "number" || (parent && parent.type !== "object"))
    throw new InputError("The scene has no such place.");
  if (!parent) return withValueAt(withValueAt(text, above, {}), path, value);
  return withProperty(
    text,
    parent,
    `${JSON.stringify(key)}: ${written(value)}`,
    above.length === 1 && above[0] !== "world",
  );
}

/** Removes a property or an item, if it is there. Comments beside it stay. */
export function withoutValueAt(text: string, path: TextPath): string {
  const root = treeOf(text);
  const value = root && findNodeAtLocation(root, [...path]);
  if (!value?.parent) return text;
  const node = value.parent.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const before = siblings[siblings.indexOf(node) - 1];
  const own = commaAfter(text, node);
  const comma = own ?? (before && commaAfter(text, before));
  const rest = own === undefined ? text : splice(text, own, own + 1);
  const lead = /(\r?\n)?[ \t]*$/.exec(rest.slice(Math.max(0, node.offset - 200), node.offset))?.[0] ?? "";
  const emptiesLine = /^[ \t]*(\r?\n|$)/.test(rest.slice(endOf(node), endOf(node) + 200));
  const start = node.offset - (emptiesLine || !lead.includes("\n") ? lead.length : 0);
  const shorter = splice(rest, start, endOf(node));
  return own === undefined && comma !== undefined ? splice(shorter, comma, comma + 1) : shorter;
}
