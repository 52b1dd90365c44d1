import { complain } from "./errors";
import { type List, numberText } from "./values";

/** How many bytes come before a place, which counts from 1, or back from the end if it is negative. */
export function stringOffset(text: string, place: number): number {
  const whole = Math.trunc(place) || 0;
  return Math.min(Math.max(whole < 0 ? text.length + whole : whole - 1, 0), text.length);
}

function stringIsSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}

/**
 * The part from one place to another, or to the end. Negative places count back from the end.
 * @e2 string:sub(number): string
 * @e2 string:sub(number, number): string
 */
export function stringSub(text: string, first: number, last = -1): string {
  const end = Math.trunc(last) || 0;
  return text.slice(stringOffset(text, first), Math.max(end < 0 ? text.length + end + 1 : end, 0));
}

/**
 * The byte at a place, as a string.
 * @e2 operator get(string, number): string
 * @e2 string:index(number): string
 */
export function stringAt(text: string, place: number): string {
  return stringSub(text, place, place);
}

/**
 * The first so many bytes.
 * @e2 string:left(number): string
 */
export function stringLeft(text: string, count: number): string {
  return stringSub(text, 1, count);
}

/**
 * The last so many bytes. A count of 0 gives them all.
 * @e2 string:right(number): string
 */
export function stringRight(text: string, count: number): string {
  return stringSub(text, -count);
}

/**
 * The number of bytes.
 * @e2 string:length(): number
 */
export function stringLength(text: string): number {
  return text.length;
}

/**
 * The text with a to z in capitals.
 * @e2 string:upper(): string
 */
export function stringUpper(text: string): string {
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

/**
 * The text with A to Z in small letters.
 * @e2 string:lower(): string
 */
export function stringLower(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/**
 * The bytes in the opposite order.
 * @e2 string:reverse(): string
 */
export function stringReverse(text: string): string {
  return text.split("").reverse().join("");
}

/**
 * The text, so many times over.
 * @e2 string:repeat(number): string
 */
export function stringRepeat(text: string, times: number): string {
  return text && times >= 1 ? text.repeat(Math.min(times, 2 ** 30)) : "";
}

/**
 * The text without white space at its start.
 * @e2 string:trimLeft(): string
 */
export function stringTrimLeft(text: string): string {
  let start = 0;
  while (stringIsSpace(text.charCodeAt(start))) start++;
  return text.slice(start);
}

/**
 * The text without white space at its end.
 * @e2 string:trimRight(): string
 */
export function stringTrimRight(text: string): string {
  let end = text.length;
  while (stringIsSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

/**
 * The text without white space at either end.
 * @e2 string:trim(): string
 */
export function stringTrim(text: string): string {
  return stringTrimLeft(stringTrimRight(text));
}

/**
 * Where a string first occurs, from the start or from a given place, or else 0.
 * @e2 string:find(string): number
 * @e2 string:find(string, number): number
 */
export function stringFind(text: string, sought: string, place = 1): number {
  return text.indexOf(sought, stringOffset(text, place)) + 1;
}

/**
 * Replaces every occurrence of the first string with the second.
 * @e2 string:replace(string, string): string
 */
export function stringReplace(text: string, sought: string, replacement: string): string {
  return sought ? text.split(sought).join(replacement) : text;
}

/**
 * Splits the text at every separator, or into bytes if the separator is empty.
 * @e2 string:explode(string): array
 */
export function stringExplode(text: string, separator: string): List {
  return [undefined, ...text.split(separator)];
}

/**
 * A string of one byte, from 0 to 255.
 * @e2 toChar(number): string
 */
export function stringOfByte(code: number): string {
  if (code >= 0 && code <= 255) return String.fromCharCode(code);
  return complain(`Invalid argument (${numberText(code)}) (must not be NaN and be between 0 and 255)`, "");
}

/**
 * The value of the first byte, or of the one at a place, or -1 if there is none.
 * @e2 toByte(string): number
 * @e2 toByte(string, number): number
 */
export function stringByteAt(text: string, place = 1): number {
  const byte = stringAt(text, place);
  return byte ? byte.charCodeAt(0) : -1;
}
