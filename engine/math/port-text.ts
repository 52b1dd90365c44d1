/**
 * The encoding of string ports. A port stores either text, or the bytes of an E2 string that is not valid UTF-8. Such
 * bytes are stored one per character after a prefix, and every reader except E2 treats them as Latin-1. Text that
 * starts with the prefix is escaped with a second prefix.
 */

/** A Unicode noncharacter. E2's library has its own copy of this encoding, in its port/encoding.ts. */
const BYTES_PREFIX = "\uffff";

export const toPortText = (text: string): string => (text.startsWith(BYTES_PREFIX) ? BYTES_PREFIX + text : text);

/** Decodes a port's string for any reader except E2. */
export const fromPortText = (stored: string): string => (stored.startsWith(BYTES_PREFIX) ? stored.slice(1) : stored);
