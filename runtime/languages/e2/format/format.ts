import { FaultError } from "../../../sandbox/fault";
import { MAX_SCRIPT_BYTES } from "../../../text/files";
import { haveSameTree } from "./equivalence";
import { isCaseLabel, Layout } from "./layout";
import { type SourceLine, sourceLinesOf } from "./source-lines";
import { type CommentedLine, joinTrailingComments } from "./trailing-comments";

/** The same options as the Language Server Protocol's and Monaco's. */
export interface FormatOptions {
  /** The width of one level of indentation. The default is 2. */
  readonly tabSize?: number;
  /** If false, a level of indentation is one tab. */
  readonly insertSpaces?: boolean;
}

const MAX_TAB_SIZE = 16;

const indentationOf = (text: string): string => text.slice(0, text.length - text.trimStart().length);

/** Formats a line that has tokens. `indentation` is ignored if the line continues a string or a block comment. */
function formatCode(line: SourceLine, indentation: string, layout: Layout): CommentedLine {
  const { text, tokens, rest } = line;
  const pieces = tokens.map((token, i) => {
    const needsSpace = layout.readToken(token, tokens[i + 1]);
    if (i === 0) return (line.start === "code" ? indentation + token.gap.trimStart() : token.gap) + token.text;
    return (token.gap.trim() ? token.gap : needsSpace ? " " : "") + token.text;
  });
  const code = pieces.join("");
  if (line.endsInString) return { code: code + rest };
  const comment = rest.trim();
  const sourceBefore = text.slice(0, text.length - rest.trimStart().length);
  return comment ? { code, comment: { text: comment, sourceBefore } } : { code };
}

/** Moves the later lines of a block comment as far as its first line moved, unless one of them is indented less. */
function shiftBlockComment(lines: readonly SourceLine[], formatted: CommentedLine[], first: number): void {
  const [from, to] = [indentationOf(lines[first].text), indentationOf(formatted[first].code)];
  let end = first + 1;
  while (lines[end]?.start === "comment") end++;
  const later = formatted.slice(first + 1, end);
  if (!later.every(({ code, comment }) => !comment && (code === "" || code.startsWith(from)))) return;
  later.forEach(({ code }, i) => {
    formatted[first + 1 + i] = { code: code && to + code.slice(from.length) };
  });
}

function formatLines(lines: readonly SourceLine[], unit: string): CommentedLine[] {
  const layout = new Layout();
  /** The index of the next line that has tokens. */
  let next = 0;
  const formatted = lines.map((line, i): CommentedLine => {
    const { text, tokens, start, comment } = line;
    while (next < lines.length && (next < i || lines[next].tokens.length === 0)) next++;
    if (tokens.length > 0) {
      const result = formatCode(line, unit.repeat(layout.beginLine(tokens)), layout);
      if (comment) layout.readComment(comment);
      return result;
    }
    if (comment) layout.readComment(comment);
    if (start !== "code" || text.trim() === "") return { code: line.endsInString ? text : text.trimEnd() };
    // A comment above a `case` may describe that case, or end the previous one. Its indentation says which.
    const belongsToCaseLabel =
      isCaseLabel(lines[next]?.tokens[0]) && indentationOf(text).length <= indentationOf(lines[next].text).length;
    return { code: unit.repeat(layout.commentLevel(belongsToCaseLabel)) + text.trim() };
  });
  lines.forEach(({ start }, i) => {
    if (start === "code" && lines[i + 1]?.start === "comment") shiftBlockComment(lines, formatted, i);
  });
  return formatted;
}

function rewrite(source: string, { tabSize = 2, insertSpaces = true }: FormatOptions): string {
  const width = Math.min(Math.max(Math.round(tabSize) || 2, 1), MAX_TAB_SIZE);
  const lines = sourceLinesOf(source);
  const texts = joinTrailingComments(formatLines(lines, insertSpaces ? " ".repeat(width) : "\t"), width);
  while (texts.at(-1) === "") texts.pop();
  return texts.map((text, i) => text + (lines[i].ending || lines[0].ending || "\n")).join("");
}

/**
 * Indents an E2 script, and normalises the spaces between its tokens. Every token stays on its line. Comments,
 * directives, strings, line endings and a byte order mark are kept.
 *
 * Returns `source` itself if the script has a syntax error, or if the result might compile differently.
 */
export function formatE2(source: string, options: FormatOptions = {}): string {
  if (source.length > MAX_SCRIPT_BYTES) return source;
  const byteOrderMark = source.startsWith("\uFEFF") ? "\uFEFF" : "";
  try {
    const formatted = byteOrderMark + rewrite(source.slice(byteOrderMark.length), options);
    return formatted !== source && haveSameTree(source, formatted) ? formatted : source;
  } catch (error) {
    if (error instanceof FaultError) return source;
    throw error;
  }
}
