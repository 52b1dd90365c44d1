import { raise, softError } from "../core/errors";
import { numberText } from "../core/number-text";
import type { E2Array } from "../core/values";

function unicodeBytesOf(point: number): string {
  if (point < 0x80) return String.fromCharCode(point);
  const following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  const bytes = [((0xff80 >> following) & 0xff) | (point >> (6 * following))];
  for (let shift = 6 * (following - 1); shift >= 0; shift -= 6) bytes.push(0x80 | ((point >> shift) & 0x3f));
  return String.fromCharCode(...bytes);
}

/** The length of a UTF-8 sequence, from its lead byte. */
function unicodeWidth(lead: number): number {
  return lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
}

/** The code points that start between two byte indices. Undefined for an index out of range, or for invalid UTF-8. */
function unicodeDecoded(text: string, first: number, last: number): number[] | undefined {
  const [start, end] = [first, last].map((index) =>
    Math.trunc(index > 0 ? index : Math.max(text.length + index + 1, 1)),
  );
  if (!(start >= 1 && start <= text.length && end <= text.length)) return undefined;
  const points: number[] = [];
  for (let at = start - 1; at < end; ) {
    const lead = text.charCodeAt(at++);
    if (lead >= 0x80 && (lead < 0xc2 || lead > 0xf4)) return undefined;
    const width = unicodeWidth(lead);
    let point = width === 1 ? lead : lead & (0x7f >> width);
    for (let count = 1; count < width; count++) {
      const byte = text.charCodeAt(at++);
      if ((byte & 0xc0) !== 0x80) return undefined;
      point = (point << 6) | (byte & 0x3f);
    }
    points.push(point);
  }
  return points;
}

/**
 * The character with this code point, in UTF-8.
 * @e2 toUnicodeChar(number): string
 */
export function unicodeCharacter(point: number): string {
  if (point >= 1 && point < 0x110000) return unicodeBytesOf(Math.floor(point));
  return softError(`Invalid argument (${numberText(point)}) (must not be NaN and be between 1 and 1,114,111)`, "");
}

/**
 * The characters with these code points, in UTF-8. Values that are not code points are skipped.
 * @e2 toUnicodeChar(...): string
 * @e2 toUnicodeChar(array): string
 */
export function unicodeCharacters(points: unknown[]): string {
  let text = "";
  for (const point of points)
    if (typeof point === "number" && point >= 0 && point < 0x110000) text += unicodeBytesOf(Math.floor(point));
  return text;
}

/**
 * The code point of the first character, or -1 if there is none.
 * @e2 toUnicodeByte(string): number
 */
export function unicodeFirstPoint(text: string): number {
  return text ? (unicodeDecoded(text, 1, 1) ?? raise("invalid UTF-8 code"))[0] : -1;
}

/**
 * An array of the code points of the characters that start between two byte indices.
 * @e2 string:toUnicodeByte(number, number): array
 */
export function unicodePoints(text: string, first: number, last: number): E2Array {
  return [undefined, ...(unicodeDecoded(text, first, last) ?? [])];
}

/**
 * The number of UTF-8 characters.
 * @e2 string:unicodeLength(): number
 */
export function unicodeCount(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at += unicodeWidth(text.charCodeAt(at))) count++;
  return count;
}

/**
 * The number of characters that start between two byte indices, or -1 if those bytes are not valid UTF-8.
 * @e2 string:unicodeLength(number, number): number
 */
export function unicodeCountBetween(text: string, first: number, last: number): number {
  return text ? (unicodeDecoded(text, first, last)?.length ?? -1) : 0;
}
