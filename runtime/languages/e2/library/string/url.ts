/**
 * The text as a value in a URL's query. A space becomes "+". Any other byte but a letter, a digit or one of "-._~"
 * becomes "%" and two hexadecimal digits.
 * @e2 httpUrlEncode(string): string
 */
export function urlEncode(text: string): string {
  return text.replace(/[^\w.~-]/g, (byte) =>
    byte === " " ? "+" : `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );
}

/**
 * Reverses `httpUrlEncode`.
 * @e2 httpUrlDecode(string): string
 */
export function urlDecode(text: string): string {
  return text.replace(/\+|%([\da-f]{2})/gi, (_, hex) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : " "));
}
