/** Gives a script the checksums of its own text, for `hash()` and the functions that identify a script by it. */
import { CommentStripper } from "../syntax/comments";
import type { CompilationUnit } from "./unit";

function crc32(text: string): number {
  let sum = -1;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** `source` is the text of the entry file. */
export function checksumsCode(unit: CompilationUnit, source: string): string {
  if (!unit.library.reachedFrom(unit.used).has("scriptChecksums")) return "";
  const stripper = new CommentStripper();
  const lines = source.split(/\r?\n/);
  const code = lines.flatMap((line) => stripper.strip(line).code.trim() || []);
  return `\n${unit.use("scriptChecksums")}.text=${crc32(lines.join("\n"))};scriptChecksums.code=${crc32(code.join("\n"))};`;
}
