/** Conversions between JavaScript strings and E2's byte strings, which have one character for each byte. */

/** Decodes a byte string as UTF-8, or as Latin-1 if it is not valid UTF-8. */
export function decodeUtf8(bytes: string): string {
  try {
    return decodeURIComponent(escape(bytes));
  } catch {
    return bytes;
  }
}

export function encodeUtf8(text: string): string {
  return unescape(encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd")));
}
