import { readFileSync, statSync } from "node:fs";
import { decodeText } from "../../runtime/text/index";

/** `maxBytes` counts UTF-8. This refuses only what cannot fit even as UTF-16; the runtime checks the rest. */
export function readTextFile(path: string, maxBytes: number): string {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not an ordinary file");
  if (stats.size > 2 * maxBytes + 2) throw new Error(`it is larger than the limit of ${maxBytes >> 20} MB`);
  return decodeText(readFileSync(path));
}
