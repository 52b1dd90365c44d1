/** Converts between E2's strings, which are bytes, and the Unicode text that ports carry. */
import { Limit } from "../../../../protocol/index";
import { warnOnce } from "../core/errors";
import { encodeUtf8 } from "../core/utf8";

/**
 * Prefixes a byte string that is not UTF-8. Text that starts with this character doubles it; see
 * engine/math/port-text.ts.
 */
const RAW_BYTES_PREFIX = "\uffff";

export function encodePortText(bytes: string): string {
  try {
    const text = decodeURIComponent(escape(bytes));
    return text[0] === RAW_BYTES_PREFIX ? RAW_BYTES_PREFIX + text : text;
  } catch {
    return RAW_BYTES_PREFIX + bytes;
  }
}

/** The prefix does not count towards a port's length limit. */
export const portTextLimit = (encoded: string): number => Limit.PortText + (encoded[0] === RAW_BYTES_PREFIX ? 1 : 0);

export function textForPort(bytes: string, port: string): string {
  // No character has more than four bytes.
  const encoded = encodePortText(bytes.length > 4 * Limit.PortText ? bytes.slice(0, 4 * Limit.PortText) : bytes);
  if (encoded.length <= portTextLimit(encoded)) return encoded;
  warnOnce(`${port} was truncated: a port carries at most ${Limit.PortText} characters.`);
  return encoded.slice(0, portTextLimit(encoded));
}

export function bytesFromPort(encoded: string): string {
  if (encoded[0] !== RAW_BYTES_PREFIX) return encodeUtf8(encoded);
  return encoded[1] === RAW_BYTES_PREFIX ? encodeUtf8(encoded.slice(1)) : encoded.slice(1);
}
