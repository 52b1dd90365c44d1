/**
 * The encoding of string ports. A port stores either text, or the bytes of an E2 string that is not valid UTF-8. Such
 * bytes are stored one per character after a prefix, and every reader except E2 treats them as Latin-1. Text that
 * starts with the prefix is escaped with a second prefix.
 */
import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { utf8fromStringLoose, utf8toString } from "@exodus/bytes/utf8.js";

/** A Unicode noncharacter. E2's library has its own copy of this encoding, in its port/text.ts. */
const BYTES_PREFIX = "\uffff";

export const toPortText = (text: string): string => (text.startsWith(BYTES_PREFIX) ? BYTES_PREFIX + text : text);

/** Decodes a port's string for any reader except E2. */
export const fromPortText = (stored: string): string => (stored.startsWith(BYTES_PREFIX) ? stored.slice(1) : stored);

const isAscii = (text: string): boolean => !/[\x80-\uffff]/.test(text);

/** Decodes a port's string as E2 does: to one character for each byte, with text as UTF-8. */
export function bytesFromPortText(stored: string): string {
  if (isAscii(stored)) return stored;
  if (stored[0] === BYTES_PREFIX && stored[1] !== BYTES_PREFIX && !/[\u0100-\uffff]/.test(stored.slice(1)))
    return stored.slice(1);
  return latin1toString(utf8fromStringLoose(fromPortText(stored)));
}

export function bytesToPortText(bytes: string): string {
  if (isAscii(bytes)) return bytes;
  try {
    return toPortText(utf8toString(latin1fromString(bytes)));
  } catch {
    return BYTES_PREFIX + bytes;
  }
}
