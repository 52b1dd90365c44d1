import { normaliseText } from "../../../text/files";
import type { Statement } from "../syntax/ast";
import { CommentStripper } from "../syntax/comments";
import { type Token, tokenize } from "../syntax/lexer";
import { compileError, type ErrorHandler, type Warning } from "../syntax/location";
import { paramsOf } from "../syntax/params";
import { checkDepth, checkSize, type ParsedFile } from "../syntax/parse";
import { type IsDefined, preprocess } from "../syntax/preprocess";
import { SURPLUS_BRACE, UNCLOSED_BRACE } from "../syntax/statements";
import { comparePositions, endOf, type Position, partitionPoint } from "./positions";
import { RecoveringParser } from "./recovering-parser";

/** The most errors that are reported for one script and its includes. */
export const MAX_ERRORS = 200;

/** A file that is parsed with error recovery, and that knows which of its parts have syntax errors. */
export class SourceFile {
  /** In the order in which the compiler would meet them, and at most one for each line. */
  errors: Warning[] = [];
  tokens: readonly Token[] = [];
  /** The code in inactive `#ifdef` branches, by line number. */
  inactive: ReadonlyMap<number, string> = new Map();
  /** Undefined if the file exceeds a limit before it is parsed. */
  parser: RecoveringParser | undefined;
  /** A string whose closing quotation mark seems to be missing. The text after it is not checked. */
  runawayString: Token | undefined;
  /** Each name that appears in code with a syntax error, with a line on which it does. */
  readonly doubtfulNames = new Map<string, number>();
  readonly #errorLines = new Set<number>();
  /** Disjoint, in source order, and with both ends included. */
  #brokenRanges: { start: Position; end: Position }[] = [];
  #lines: readonly string[] | undefined;

  constructor(
    readonly file: string,
    private readonly source: string,
  ) {}

  get lines(): readonly string[] {
    this.#lines ??= normaliseText(this.source).split("\n");
    return this.#lines;
  }

  /** Whether statements may have been put in the wrong block. */
  get hasBraceError(): boolean {
    return Boolean(this.runawayString || this.parser?.hasBraceError);
  }

  /** Throws only if the file exceeds a limit. */
  parse(isDefined: IsDefined): ParsedFile {
    const { file, source } = this;
    checkSize(file, source);
    const onError: ErrorHandler = (at, message) => {
      if (this.#errorLines.has(at.line) || this.errors.length >= 2 * MAX_ERRORS) return;
      this.#errorLines.add(at.line);
      this.errors.push({ at, message });
    };
    let directiveErrors = 0;
    const { code, directives, warnings, inactive, tagged } = preprocess(
      file,
      normaliseText(source),
      isDefined,
      (at, message) => {
        if (++directiveErrors > MAX_ERRORS) compileError(at, message);
        onError(at, message);
      },
    );
    for (const { at } of this.errors) this.#doubtLine(at.line);
    this.inactive = inactive;
    this.tokens = tokenize(file, code, onError);
    const parser = new RecoveringParser(this.tokens, onError);
    this.parser = parser;
    const body = parser.file();
    if (this.errors.length > 0) this.#findBrokenParts(parser);
    checkDepth(body, (node) => this.#heightBound(node as Statement, parser));
    const params = paramsOf(tagged, body, (at, message) => {
      if (!this.isBroken(at)) onError(at, message);
    });
    return { directives, warnings, body, includes: parser.includes, deltas: parser.deltas, params };
  }

  /** Whether a position is in a statement that has a syntax error, and not in a block of that statement. */
  isBroken(at: Position): boolean {
    const ranges = this.#brokenRanges;
    if (ranges.length === 0) return false;
    const range = ranges[partitionPoint(ranges, ({ start }) => comparePositions(start, at) <= 0) - 1];
    return range !== undefined && comparePositions(at, range.end) <= 0;
  }

  /** The index of the first token that begins at or after a position. */
  indexFrom(position: Position): number {
    return partitionPoint(this.tokens, ({ kind, at }) => kind !== "end" && comparePositions(at, position) < 0);
  }

  /** The token that begins exactly at a position. */
  tokenAt(position: Position): Token | undefined {
    const token: Token | undefined = this.tokens[this.indexFrom(position)];
    return token && token.kind !== "end" && comparePositions(token.at, position) === 0 ? token : undefined;
  }

  /** The kind of text that a character typed at a position would belong to. */
  contextAt({ line, column }: Position): "code" | "directive" | "string" | "comment" {
    const stripper = new CommentStripper();
    // Only these characters begin or end a string or a comment.
    for (const text of this.lines.slice(0, line - 1)) if (/["#]/.test(text)) stripper.strip(text);
    const wasInString = stripper.inString;
    const text = `${(this.lines[line - 1] ?? "").slice(0, Math.max(0, column - 1))} `;
    const { code } = stripper.strip(text);
    if (stripper.inString) return "string";
    return code.length < text.length ? "comment" : !wasInString && code.startsWith("@") ? "directive" : "code";
  }

  /** A token adds at most two levels to a statement's tree, and an error at most two more. */
  #heightBound(node: Statement, { statementEnds }: RecoveringParser): number {
    const end = statementEnds.get(node);
    return end === undefined ? Infinity : 2 * (end - this.indexFrom(node.at)) + 2;
  }

  #doubtLine(line: number): void {
    for (const [word] of this.lines[line - 1].matchAll(/\w+/g)) this.doubtfulNames.set(word, line);
  }

  #findBrokenParts({ broken }: RecoveringParser): void {
    const { tokens } = this;
    const after = (index: number): Position => (index > 0 ? endOf(tokens[index - 1]) : tokens[0].at);
    for (const { start, end } of broken) {
      this.#brokenRanges.push({ start: after(start), end: after(end) });
      for (const { kind, text, at } of tokens.slice(start, end))
        if (kind === "variable" || kind === "identifier") this.doubtfulNames.set(text, at.line);
    }
    this.runawayString = this.#findRunawayString();
    if (!this.runawayString) return;
    const { line } = this.runawayString.at;
    const first = this.errors.find(({ at }) => at.line >= line);
    const isBraceError = (message: string): boolean => message === UNCLOSED_BRACE || message === SURPLUS_BRACE;
    this.errors = this.errors.filter(
      (each, i) => i === 0 || each === first || (each.at.line < line && !isBraceError(each.message)),
    );
    const before = this.#brokenRanges.filter(({ start }) => start.line < line);
    const start = before.length > 0 && before[before.length - 1].end.line >= line ? before.pop()?.start : undefined;
    this.#brokenRanges = [...before, { start: start ?? { line, column: 1 }, end: { line: Infinity, column: 1 } }];
    for (let each = line; each <= this.lines.length; each++) this.#doubtLine(each);
  }

  /**
   * Strings may span lines, so one missing quotation mark turns the later code into strings, and the later strings into
   * code. That shows as a chain of multi-line strings, each of which begins on the line where the last ended, with a
   * syntax error on one of those lines. Returns the first string of such a chain.
   */
  #findRunawayString(): Token | undefined {
    let [first, lastLine]: [Token | undefined, number] = [undefined, 0];
    for (const token of this.tokens) {
      const isUnclosed = token.kind === "invalid" && token.raw.startsWith('"');
      if (!isUnclosed && !(token.kind === "string" && token.raw.includes("\n"))) continue;
      if (token.at.line !== lastLine) first = token;
      lastLine = endOf(token).line;
      if (isUnclosed || this.#errorLines.has(lastLine)) return first;
    }
    return undefined;
  }
}
