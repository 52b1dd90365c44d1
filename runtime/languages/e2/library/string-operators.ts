import { formatGeneral } from "./string-format";
import { numberText, type TypeName } from "./values";

function stringOfThree(name: string, ...parts: number[]): string {
  return `${name}(${parts.map((part) => formatGeneral(part)).join(",")})`;
}

/**
 * Joins two strings.
 * @e2 operator +(string, string): string
 */
export function stringJoin(a: string, b: string): string {
  return a + b;
}

/**
 * Writes the number after the string.
 * @e2 operator +(string, number): string
 */
export function stringThenNumber(text: string, value: number): string {
  return text + numberText(value);
}

/**
 * Writes the number before the string.
 * @e2 operator +(number, string): string
 */
export function stringAfterNumber(value: number, text: string): string {
  return numberText(value) + text;
}

/**
 * Writes the vector after the string.
 * @e2 operator +(string, vector): string
 */
export function stringThenVector(text: string, value: Vec): string {
  return text + stringOfThree("vec", value.x, value.y, value.z);
}

/**
 * Writes the vector before the string.
 * @e2 operator +(vector, string): string
 */
export function stringAfterVector(value: Vec, text: string): string {
  return stringOfThree("vec", value.x, value.y, value.z) + text;
}

/**
 * Writes the angle after the string.
 * @e2 operator +(string, angle): string
 */
export function stringThenAngle(text: string, value: Ang): string {
  return text + stringOfThree("ang", value.pitch, value.yaw, value.roll);
}

/**
 * Writes the angle before the string.
 * @e2 operator +(angle, string): string
 */
export function stringAfterAngle(value: Ang, text: string): string {
  return stringOfThree("ang", value.pitch, value.yaw, value.roll) + text;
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
 * Goes through the bytes, as strings or as numbers.
 * @e2 operator each(string, number): string
 * @e2 operator each(string, number): number
 */
export function* stringEach(text: string, _keyType: TypeName, itemType: TypeName): Iterable<[number, string | number]> {
  for (let at = 0; at < text.length; at++) yield [at + 1, itemType === "number" ? text.charCodeAt(at) : text[at]];
}
