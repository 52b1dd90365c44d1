import { numberText } from "../core/number-text";
import type { TypeName } from "../core/values";
import { componentsText } from "../vector/components";

/**
 * The two strings, concatenated.
 * @e2 operator +(string, string): string
 */
export function stringJoin(a: string, b: string): string {
  return a + b;
}

/**
 * The string, followed by the number as text.
 * @e2 operator +(string, number): string
 */
export function stringThenNumber(text: string, value: number): string {
  return text + numberText(value);
}

/**
 * The number as text, followed by the string.
 * @e2 operator +(number, string): string
 */
export function stringAfterNumber(value: number, text: string): string {
  return numberText(value) + text;
}

/**
 * The string, followed by the vector as text.
 * @e2 operator +(string, vector): string
 */
export function stringThenVector(text: string, value: Vec): string {
  return text + componentsText(value);
}

/**
 * The vector as text, followed by the string.
 * @e2 operator +(vector, string): string
 */
export function stringAfterVector(value: Vec, text: string): string {
  return componentsText(value) + text;
}

/**
 * The string, followed by the angle as text.
 * @e2 operator +(string, angle): string
 */
export function stringThenAngle(text: string, value: Ang): string {
  return text + componentsText(value);
}

/**
 * The angle as text, followed by the string.
 * @e2 operator +(angle, string): string
 */
export function stringAfterAngle(value: Ang, text: string): string {
  return componentsText(value) + text;
}

/**
 * 1 if the first string sorts before the second, byte by byte.
 * @e2 operator <(string, string): number
 */
export function stringIsLess(a: string, b: string): number {
  return a < b ? 1 : 0;
}

/**
 * 1 if the first string sorts after the second, byte by byte.
 * @e2 operator >(string, string): number
 */
export function stringIsGreater(a: string, b: string): number {
  return a > b ? 1 : 0;
}

/**
 * 1 if the first string equals or sorts before the second, byte by byte.
 * @e2 operator <=(string, string): number
 */
export function stringIsAtMost(a: string, b: string): number {
  return a <= b ? 1 : 0;
}

/**
 * 1 if the first string equals or sorts after the second, byte by byte.
 * @e2 operator >=(string, string): number
 */
export function stringIsAtLeast(a: string, b: string): number {
  return a >= b ? 1 : 0;
}

/**
 * Iterates over the string's bytes, as one-byte strings or as numbers.
 * @e2 operator each(string, number): string
 * @e2 operator each(string, number): number
 */
export function* stringEach(text: string, _keyType: TypeName, itemType: TypeName): Iterable<[number, string | number]> {
  for (let at = 0; at < text.length; at++) yield [at + 1, itemType === "number" ? text.charCodeAt(at) : text[at]];
}
