import { MAX_SCRIPT_BYTES, normaliseText } from "../../../text/files";
import { CommentStripper } from "../syntax/comments";
import { type Token, tokenize } from "../syntax/lexer";

/** A cursor position, between two characters. Line and column count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export const isBefore = (p: Position, q: Position): boolean =>
  p.line < q.line || (p.line === q.line && p.column < q.column);

const OPENERS = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);

/**
 * The tokens of a file that is being edited, and may have any errors. A file that is too large to compile is treated as
 * empty.
 */
export class TokenizedFile {
  readonly lines: readonly string[];
  /** The directive lines without their comments, by line number. */
  readonly directives = new Map<number, string>();
  readonly tokens: readonly Token[];
  /** For each matched bracket, the token index of the other bracket. */
  readonly matchingBracket = new Map<number, number>();
  /** For each token, the index of the innermost bracket that is open after it, or -1. */
  readonly openAfter: number[] = [];

  constructor(
    readonly file: string,
    text: string,
  ) {
    this.lines = normaliseText(text.length > MAX_SCRIPT_BYTES ? "" : text).split("\n");
    const stripper = new CommentStripper();
    const code = this.lines.map((line, i) => {
      const isCode = stripper.inString || !line.startsWith("@");
      const stripped = stripper.strip(line).code;
      if (isCode) return stripped;
      if (stripped.startsWith("@")) this.directives.set(i + 1, stripped);
      return "";
    });
    this.tokens = tokenize(file, code.join("\n"), { lenient: true });
    this.#matchBrackets();
  }

  /** The text of a token, or an empty string if that token is not a symbol. */
  symbol(index: number): string {
    const token = this.tokens[index];
    return token?.kind === "symbol" ? token.text : "";
  }

  /** How many tokens begin before a position. */
  countBefore(position: Position): number {
    return this.tokens.findLastIndex(({ at, kind }) => kind !== "end" && isBefore(at, position)) + 1;
  }

  /** The text of the position's line, up to the position. */
  lineTo({ line, column }: Position): string {
    return (this.lines[line - 1] ?? "").slice(0, Math.max(0, column - 1));
  }

  contextAt(position: Position): "code" | "string" | "comment" {
    const stripper = new CommentStripper();
    for (const line of this.lines.slice(0, position.line - 1)) stripper.strip(line);
    const start = `${this.lineTo(position)} `;
    const { code } = stripper.strip(start);
    return stripper.inString ? "string" : code.length < start.length ? "comment" : "code";
  }

  /** The first token of the postfix chain that ends with token `last`. For `A:b(1)[2, vector]`, that is `A`. */
  startOfChain(last: number): number {
    const { tokens } = this;
    const endsValue = (index: number): boolean =>
      index >= 0 && (tokens[index].kind !== "symbol" || [")", "]"].includes(this.symbol(index)));
    let index = last;
    for (;;) {
      index = Math.min(index, this.matchingBracket.get(index) ?? index);
      if (tokens[index].hasSpaceBefore) return index;
      if (["(", "["].includes(this.symbol(index)) && endsValue(index - 1)) index -= 1;
      else if (tokens[index].kind === "identifier" && this.isMethodColon(index - 1) && endsValue(index - 2)) index -= 2;
      else return ["~", "->"].includes(this.symbol(index - 1)) ? index - 1 : index;
    }
  }

  /** A method's ":" has no space before it, unlike the ":" of a conditional. */
  isMethodColon(index: number): boolean {
    return index > 0 && this.symbol(index) === ":" && !this.tokens[index].hasSpaceBefore;
  }

  /**
   * If this "(" opens a list of variable declarations, the keyword: `function`, `event`, `foreach`, `for` or `catch`.
   */
  declaringKeyword(opener: number): string | undefined {
    if (this.symbol(opener) !== "(") return undefined;
    if (["foreach", "for", "catch"].includes(this.symbol(opener - 1))) return this.symbol(opener - 1);
    return this.headerAt(opener - 1);
  }

  /** If this token is part of a function or event header, the keyword: `function` or `event`. */
  headerAt(index: number): string | undefined {
    // The longest header is `function type receiver:name`.
    for (let i = index; i >= 0 && i >= index - 4; i--) {
      if (["function", "event"].includes(this.symbol(i))) return this.symbol(i);
      if (this.tokens[i].kind !== "identifier" && this.symbol(i) !== ":") break;
    }
    return undefined;
  }

  /** A "}" also closes any bracket that was left open inside its block. */
  #matchBrackets(): void {
    const open: number[] = [];
    let blocks = 0;
    for (const index of this.tokens.keys()) {
      const symbol = this.symbol(index);
      if (symbol === "}" && blocks > 0) while (this.symbol(open[open.length - 1]) !== "{") open.pop();
      if (["(", "[", "{"].includes(symbol)) {
        open.push(index);
        blocks += Number(symbol === "{");
      } else if (open.length > 0 && this.symbol(open[open.length - 1]) === OPENERS.get(symbol)) {
        const opener = open.pop() as number;
        this.matchingBracket.set(opener, index).set(index, opener);
        blocks -= Number(symbol === "}");
      }
      this.openAfter.push(open.at(-1) ?? -1);
    }
  }
}
