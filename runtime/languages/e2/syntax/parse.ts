import { MAX_SCRIPT_BYTES, normaliseText, utf8Length } from "../../../text/files";
import { Cursor } from "./cursor";
import { tokensOf } from "./lexer";
import { type Place, refuse } from "./location";
import { type Defined, type Preprocessed, preprocess } from "./preprocess";
import { StatementParser } from "./statements";
import type { Block } from "./tree";

/** `1 + 1 + …` has no brackets, yet its tree is as deep as it is long. With this, later passes may recurse. */
export const MAX_DEPTH = 1000;

export interface ParsedFile extends Omit<Preprocessed, "code"> {
  readonly body: Block;
  readonly includes: StatementParser["includes"];
  readonly deltas: ReadonlySet<string>;
}

export function checkDepth(body: object): void {
  const pending: [object, number][] = [[body, 0]];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const [node, above] = entry;
    const depth = above + Number("kind" in node);
    if (depth > MAX_DEPTH)
      refuse((node as { at: Place }).at, `This expression has more than the limit of ${MAX_DEPTH} steps in a row`);
    for (const [key, child] of Object.entries(node))
      if (typeof child === "object" && key !== "at") pending.push([child, depth]);
  }
}

/** Reads one file of E2. It throws a `Stop` at the first thing that is wrong. */
export function parseFile(file: string, source: string, isDefined: Defined): ParsedFile {
  if (source.length > MAX_SCRIPT_BYTES || utf8Length(source) > MAX_SCRIPT_BYTES)
    refuse({ file, line: 1, column: 1 }, "The script is larger than the limit of 1 MB");
  const { code, ...rest } = preprocess(file, normaliseText(source), isDefined);
  const parser = new StatementParser(new Cursor(tokensOf(file, code)));
  const body = parser.file();
  checkDepth(body);
  return { ...rest, body, includes: parser.includes, deltas: parser.deltas };
}
