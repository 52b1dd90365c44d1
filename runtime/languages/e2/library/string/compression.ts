import { host } from "../core/bridge";
import { softError } from "../core/errors";

/** In bytes, as in the game. */
const MAX_COMPRESSION_INPUT = 32_768;

/**
 * The text in the LZMA format, as the game writes it. The text may have up to 32,768 bytes.
 * @e2 compress(string): string
 */
export function compressText(text: string): string {
  if (text.length > MAX_COMPRESSION_INPUT) return softError("Input string is too long!", "");
  return text && JSON.parse(host.compress(JSON.stringify(text)))[0];
}

/**
 * Reverses `compress`. Returns an empty string if the data is invalid, or if the result would exceed 1 MB.
 * @e2 decompress(string): string
 */
export function decompressText(data: string): string {
  if (data.length > MAX_COMPRESSION_INPUT) return softError("Input string is too long!", "");
  return (
    data && (JSON.parse(host.decompress(JSON.stringify(data)))[0] ?? softError("Invalid input for decompression!", ""))
  );
}
