/** Writes a scene as a person would: one entry to a line where it fits, with short numbers and comments. */
import { isZero, type Vec3 } from "../../../engine/math/vec3";
import { singleLine } from "./report";

const LINE_WIDTH = 120;

/** A value with a line comment above its key. */
export class Commented {
  constructor(
    readonly comment: string,
    readonly value: SceneValue,
  ) {}
}

/** JSON, with comments. A key whose value is undefined is left out. */
export type SceneValue = number | string | boolean | Commented | readonly SceneValue[] | SceneObject;
export interface SceneObject {
  readonly [key: string]: SceneValue | undefined;
}

/** Rounds to a number of decimal places. The result is never −0. */
export const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals)) + 0;

/** Rounds to a number of significant digits. */
export const significant = (value: number, digits: number): number => Number(value.toPrecision(digits)) + 0;

export const roundedTriple = ({ x, y, z }: Vec3, decimals: number): [number, number, number] => [
  rounded(x, decimals),
  rounded(y, decimals),
  rounded(z, decimals),
];

/** As `roundedTriple`, but undefined for a result of zero, which is the default of most vector keys. */
export function unlessZero(vector: Vec3, decimals: number): [number, number, number] | undefined {
  const [x, y, z] = roundedTriple(vector, decimals);
  return isZero({ x, y, z }) ? undefined : [x, y, z];
}

type Member = readonly [prefix: string, value: SceneValue];

const membersOf = (value: readonly SceneValue[] | SceneObject): Member[] =>
  Array.isArray(value)
    ? value.map((item) => ["", item])
    : Object.entries(value).flatMap(([key, item]): Member[] =>
        item === undefined ? [] : [[`${JSON.stringify(key)}: `, item]],
      );

/** The value on one line. Undefined if it has a comment, or is an array or an object that is longer than `room`. */
function inline(value: SceneValue, room: number): string | undefined {
  if (value instanceof Commented) return undefined;
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`A scene cannot hold ${value}.`);
  if (typeof value !== "object") return JSON.stringify(value);
  let text = "";
  for (const [prefix, item] of membersOf(value)) {
    const itemText = inline(item, room - text.length - prefix.length);
    if (itemText === undefined) return undefined;
    text += `${text && ", "}${prefix}${itemText}`;
    if (text.length + 4 > room) return undefined;
  }
  return Array.isArray(value) ? `[${text}]` : text ? `{ ${text} }` : "{}";
}

const commentLines = (comment: string, indent: string): string[] =>
  comment.split("\n").map((line) => `${indent}// ${singleLine(line)}`.trimEnd());

/** The value on several lines. Below the top two levels, short members share a line. */
function block(value: readonly SceneValue[] | SceneObject, depth: number): string {
  const indent = "  ".repeat(depth + 1);
  const members = membersOf(value);
  const lines: string[] = [];
  let isLineOpen = false;
  for (const [i, [prefix, member]] of members.entries()) {
    let item = member;
    for (; item instanceof Commented; item = item.value) {
      lines.push(...commentLines(item.comment, indent));
      isLineOpen = false;
    }
    const isSection = depth === 0 && prefix !== '"world": ' && typeof item === "object";
    const short = isSection ? undefined : inline(item, LINE_WIDTH - indent.length - prefix.length - 1);
    const text = `${prefix}${short ?? block(item as SceneObject, depth + 1)}${i < members.length - 1 ? "," : ""}`;
    const canShare = depth >= 2 && short !== undefined && (prefix !== "" || !short.startsWith("{"));
    if (isLineOpen && canShare && lines[lines.length - 1].length + text.length < LINE_WIDTH)
      lines[lines.length - 1] += ` ${text}`;
    else lines.push(indent + text);
    isLineOpen = canShare;
  }
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return `${open}\n${lines.join("\n")}\n${"  ".repeat(depth)}${close}`;
}

/** The text of a scene file, with `heading` as a comment at its top. Empty sections are left out. */
export function sceneText(heading: string, scene: SceneObject): string {
  const isEmpty = (value: SceneValue | undefined): boolean =>
    typeof value === "object" && !(value instanceof Commented) && membersOf(value).length === 0;
  const sections = Object.fromEntries(Object.entries(scene).filter(([, value]) => !isEmpty(value)));
  return `${commentLines(heading, "").join("\n")}\n${block({ version: 1, ...sections }, 0)}\n`;
}
