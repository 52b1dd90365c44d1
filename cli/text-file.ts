import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { decodeText, encodingOf } from "../runtime/tooling";

/** A text in the encoding of `original`, with its byte order mark if it has one. The text has no character that is new to it. */
export function encodedLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = encodingOf(original);
  if (encoding === "utf-8" && !isUtf8(original)) {
    const table = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
    return Uint8Array.from(text, (character) => table.indexOf(character));
  }
  const marked = new TextDecoder(encoding, { ignoreBOM: true }).decode(original.subarray(0, 4)).startsWith("\ufeff");
  const bytes = Buffer.from(marked ? `\ufeff${text}` : text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** `maxBytes` counts UTF-8. This refuses only what cannot fit even as UTF-16; the runtime checks the rest. */
export function readTextFile(path: string, maxBytes: number): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not an ordinary file");
  if (stats.size > 2 * maxBytes + 2) throw new Error(`it is larger than the limit of ${maxBytes >> 20} MB`);
  return decodeText(readFileSync(path));
}
