import { softError } from "../core/errors";
import { numberText } from "../core/number-text";
import type { E2Array } from "../core/values";

const NOT_ASCII = /[\x80-\uffff]/;

/** Converts a Lua index to a zero-based offset within the text. A negative index counts back from the end. */
export function stringOffset(text: string, index: number): number {
  const whole = Math.trunc(index) || 0;
  return Math.min(Math.max(whole < 0 ? text.length + whole : whole - 1, 0), text.length);
}

function stringIsSpace(code: number): boolean {
  return code === 32 || (code >= 9 && code <= 13);
}

/**
 * The substring from a first index to a last index, inclusive, or to the end. Indices count bytes from 1. A negative
 * index counts back from the end.
 * @e2 string:sub(number): string
 * @e2 string:sub(number, number): string
 */
export function stringSub(text: string, first: number, last = -1): string {
  const end = Math.trunc(last) || 0;
  return text.slice(stringOffset(text, first), Math.max(end < 0 ? text.length + end + 1 : end, 0));
}

/**
 * The byte at an index that counts from 1, as a string.
 * @e2 operator get(string, number): string
 * @e2 string:index(number): string
 */
export function stringAt(text: string, index: number): string {
  return stringSub(text, index, index);
}

/**
 * The string's first bytes, up to the given count.
 * @e2 string:left(number): string
 */
export function stringLeft(text: string, count: number): string {
  return stringSub(text, 1, count);
}

/**
 * The string's last bytes, up to the given count. A count of 0 returns the whole string.
 * @e2 string:right(number): string
 */
export function stringRight(text: string, count: number): string {
  return stringSub(text, -count);
}

/**
 * The string's length, in bytes.
 * @e2 string:length(): number
 */
export function stringLength(text: string): number {
  return text.length;
}

/**
 * The string with the letters a to z in uppercase.
 * @e2 string:upper(): string
 */
export function stringUpper(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()) : text.toUpperCase();
}

/**
 * The string with the letters A to Z in lowercase.
 * @e2 string:lower(): string
 */
export function stringLower(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : text.toLowerCase();
}

/**
 * The string with its bytes in reverse order.
 * @e2 string:reverse(): string
 */
export function stringReverse(text: string): string {
  return text.split("").reverse().join("");
}

/**
 * The string, repeated the given number of times.
 * @e2 string:repeat(number): string
 */
export function stringRepeat(text: string, times: number): string {
  return text && times >= 1 ? text.repeat(Math.min(times, 2 ** 30)) : "";
}

/**
 * The string without leading whitespace.
 * @e2 string:trimLeft(): string
 */
export function stringTrimLeft(text: string): string {
  let start = 0;
  while (stringIsSpace(text.charCodeAt(start))) start++;
  return text.slice(start);
}

/**
 * The string without trailing whitespace.
 * @e2 string:trimRight(): string
 */
export function stringTrimRight(text: string): string {
  let end = text.length;
  while (stringIsSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

/**
 * The string without leading or trailing whitespace.
 * @e2 string:trim(): string
 */
export function stringTrim(text: string): string {
  return stringTrimLeft(stringTrimRight(text));
}

/**
 * The index of a substring's first occurrence, or 0 if there is none. The number is the index at which the search
 * starts.
 * @e2 string:find(string): number
 * @e2 string:find(string, number): number
 */
export function stringFind(text: string, substring: string, index = 1): number {
  return text.indexOf(substring, stringOffset(text, index)) + 1;
}

/**
 * The string with every occurrence of the first argument replaced by the second.
 * @e2 string:replace(string, string): string
 */
export function stringReplace(text: string, substring: string, replacement: string): string {
  return substring ? text.split(substring).join(replacement) : text;
}

/**
 * An array of the string's pieces, split at every separator. An empty separator splits the string into bytes.
 * @e2 string:explode(string): array
 */
export function stringExplode(text: string, separator: string): E2Array {
  const parts: E2Array = text.split(separator);
  parts.unshift(undefined);
  return parts;
}

/**
 * A string of one byte, whose value is from 0 to 255.
 * @e2 toChar(number): string
 */
export function stringOfByte(code: number): string {
  if (code >= 0 && code <= 255) return String.fromCharCode(code);
  return softError(`Invalid argument (${numberText(code)}) (must not be NaN and be between 0 and 255)`, "");
}

/**
 * The value of the string's first byte, or of the byte at an index. Returns -1 if there is no such byte.
 * @e2 toByte(string): number
 * @e2 toByte(string, number): number
 */
export function stringByteAt(text: string, index = 1): number {
  const byte = stringAt(text, index);
  return byte ? byte.charCodeAt(0) : -1;
}
