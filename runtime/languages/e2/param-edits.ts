/** Changes a param in a script's text. Every other character stays, including the line endings. */
import { BOUND, endOfParamTag, parseRange } from "./syntax/annotations";
import { CommentStripper } from "./syntax/comments";

interface Span {
  readonly start: number;
  readonly end: number;
}

/** The places of a param's number and of its bounds. */
type ParamSpans = Record<"value" | "min" | "max", Span>;

const LITERAL = String.raw`(?:[+-]\s*)?(?:0x[\da-fA-F]+|0b[01]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)`;
const BOUNDS = new RegExp(String.raw`^\s+(${BOUND})\s+(${BOUND})`, "d");

function spanOf(match: RegExpExecArray, group: number, offset: number): Span {
  const [start, end] = (match.indices as RegExpIndicesArray)[group] as [number, number];
  return { start: offset + start, end: offset + end };
}

/** Undefined unless exactly one line declares the param. Each branch of an `#ifdef` may have such a line. */
function findParam(source: string, name: string): ParamSpans | undefined {
  const assignment = new RegExp(String.raw`\b${name}\s*=\s*(${LITERAL})`, "dg");
  const stripper = new CommentStripper();
  const found: ParamSpans[] = [];
  for (const { 0: line, index } of source.matchAll(/[^\r\n\ufeff][^\r\n]*/g)) {
    const quote = stripper.inString ? '"' : "";
    const { code, comment = "" } = stripper.strip(line);
    const end = endOfParamTag(comment);
    if (end === undefined || !parseRange(comment.slice(end))) continue;
    const withoutStrings = (quote + code).replace(/"(?:[^"\\]|\\.)*"/gs, (text) => " ".repeat(text.length));
    const bounds = BOUNDS.exec(comment.slice(end)) as RegExpExecArray;
    const [min, max] = [1, 2].map((group) => spanOf(bounds, group, index + code.length + 1 + end));
    for (const match of withoutStrings.matchAll(assignment))
      found.push({ value: spanOf(match, 1, index - quote.length), min, max });
  }
  return found.length === 1 ? found[0] : undefined;
}

const withNumberAt = (source: string, { start, end }: Span, value: number): string =>
  source.slice(0, start) + value + source.slice(end);

/** The script with another number for a param. Undefined if this text has no one place for that number. */
export function withE2Param(source: string, name: string, value: number): string | undefined {
  const spans = findParam(source, name);
  return spans && withNumberAt(source, spans.value, value);
}

/** The script with a param's range widened, if necessary, to include a value. */
export function withE2ParamRange(source: string, name: string, value: number): string {
  const spans = findParam(source, name);
  if (!spans) return source;
  const [min, max] = [spans.min, spans.max].map(({ start, end }) => Number(source.slice(start, end)));
  return value < min || value > max ? withNumberAt(source, value < min ? spans.min : spans.max, value) : source;
}
