import { MAX_SCRIPT_BYTES, normaliseText, utf8Length } from "../../../text/files";
import type { Block } from "./ast";
import { Cursor } from "./cursor";
import { tokenize } from "./lexer";
import { compileError, type Location } from "./location";
import { type ParamDeclaration, paramsOf } from "./params";
import { type IsDefined, type Preprocessed, preprocess } from "./preprocess";
import { StatementParser } from "./statements";

/**
 * Limits the depth of the syntax tree, so that later passes can recurse safely. `MAX_NESTING` is not enough:
 * `1 + 1 + …` has no brackets, but its tree is as deep as it is long.
 */
export const MAX_DEPTH = 1000;

export interface ParsedFile extends Pick<Preprocessed, "directives" | "warnings"> {
  readonly body: Block;
  readonly includes: StatementParser["includes"];
  readonly deltas: ReadonlySet<string>;
  readonly params: readonly ParamDeclaration[];
}

/** `heightBound` gives an upper bound of a subtree's height, so that a shallow subtree need not be walked. */
export function checkDepth(body: object, heightBound?: (node: object) => number): void {
  const pending: [object, number][] = [[body, 0]];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const [node, parentDepth] = entry;
    if (heightBound && parentDepth + heightBound(node) <= MAX_DEPTH) continue;
    const depth = parentDepth + Number("kind" in node);
    if (depth > MAX_DEPTH)
      compileError(
        (node as { at: Location }).at,
        `This expression exceeds the limit of ${MAX_DEPTH} chained operations`,
      );
    for (const [key, child] of Object.entries(node))
      if (typeof child === "object" && key !== "at") pending.push([child, depth]);
  }
}

export function checkSize(file: string, source: string): void {
  if (source.length > MAX_SCRIPT_BYTES || utf8Length(source) > MAX_SCRIPT_BYTES)
    compileError({ file, line: 1, column: 1 }, "The script is larger than the limit of 1 MB");
}

/** Parses one E2 file. Throws at the first error. */
export function parseFile(file: string, source: string, isDefined: IsDefined): ParsedFile {
  checkSize(file, source);
  const { code, directives, warnings, tagged } = preprocess(file, normaliseText(source), isDefined);
  const parser = new StatementParser(new Cursor(tokenize(file, code)));
  const body = parser.file();
  checkDepth(body);
  const params = paramsOf(tagged, body, compileError);
  return { directives, warnings, body, includes: parser.includes, deltas: parser.deltas, params };
}
