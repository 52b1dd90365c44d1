/**
 * The text of a param's annotation, as in `Kp = 40 # @param 1 200`. Scripts also use `@param` to document a function's
 * parameters, so the tag alone does not make a comment an annotation.
 */

/** A bound, which unlike an E2 literal may have a sign and may begin with its decimal point. */
export const BOUND = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;

const RANGE = new RegExp(String.raw`^\s+(${BOUND})\s+(${BOUND})(?=[\s#]|[,;:]\s|$)\s*(.*)`, "s");
const ANOTHER_NUMBER = new RegExp(String.raw`^${BOUND}(?![^\s#])`);

/** The index just after the `@param` in a comment, or undefined if there is none. */
export function endOfParamTag(comment: string): number | undefined {
  const tag = /(?<![\w@])@param(?![a-zA-Z_])/.exec(comment);
  return tag ? tag.index + tag[0].length : undefined;
}

export interface ParamRange {
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
}

/** Parses the text after the tag: two bounds, an optional unit in brackets, and any remark. */
export function parseRange(text: string): ParamRange | undefined {
  const [, min, max, rest] = RANGE.exec(text) ?? [];
  if (rest === undefined || ANOTHER_NUMBER.test(rest)) return undefined;
  return { min: Number(min), max: Number(max), unit: /^\[([^\]]{1,40})\]/.exec(rest)?.[1] };
}
