import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { utf8fromStringLoose } from "@exodus/bytes/utf8.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";

const ENCODERS = {
  "utf-8": utf8fromStringLoose,
  "utf-16le": (text: string): Uint8Array => utf16fromStringLoose(text, "uint8-le"),
  "utf-16be": (text: string): Uint8Array => utf16fromStringLoose(text, "uint8-be"),
  "windows-1252": windows1252fromString,
};

/** Detects UTF-8 and UTF-16, with or without a byte order mark. Any other file is taken to be Windows-1252. */
function encodingOf(bytes: Uint8Array): keyof typeof ENCODERS {
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 is recognised by the zero byte in its first character.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return "utf-8";
  } catch {
    return "windows-1252";
  }
}

/** This uses a library's decoder, because Node 20's `TextDecoder` reads Windows-1252 as Latin-1. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder(encodingOf(bytes)).decode(bytes);

export const hasByteOrderMark = (bytes: Uint8Array): boolean =>
  new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes.subarray(0, 4)).startsWith("\ufeff");

/**
 * Encodes a text as the file `original` is encoded, with its byte order mark if it has one.
 * Throws a `TypeError` if the file is Windows-1252 and the text has a character that Windows-1252 lacks.
 */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  return ENCODERS[encodingOf(original)](hasByteOrderMark(original) ? `\ufeff${text}` : text);
}
