import { readFileSync, statSync } from "node:fs";
import { decodeText } from "../../runtime/text/index";

/**
 * `maxBytes` is a size in UTF-8. This rejects only files that are too large even as UTF-16; the runtime checks the
 * decoded text.
 */
export function readTextFile(path: string, maxBytes: number): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
  if (stats.size > 2 * maxBytes + 2) throw new Error(`it is larger than the limit of ${maxBytes >> 20} MB`);
  return decodeText(readFileSync(path));
}
