/** Splits a script into lines, and each line into its tokens and the text between them. */
import { CommentStripper } from "../syntax/comments";
import { type Token, tokenize } from "../syntax/lexer";

export interface SourceToken {
  readonly kind: Token["kind"];
  /** The token's text, or the empty string if the token is not a symbol. */
  readonly symbol: string;
  readonly hasSpaceBefore: boolean;
  /** The text between the previous token, or the start of the line, and this token. Includes block comments. */
  readonly gap: string;
  /** The token as it is written. A string that spans lines has only its first line here. */
  readonly text: string;
}

export interface SourceLine {
  readonly text: string;
  /** The line's terminator, which is empty for the last line. */
  readonly ending: string;
  /** The construct that the line's first character belongs to. `string` and `comment` continue an earlier line. */
  readonly start: "code" | "directive" | "string" | "comment";
  readonly endsInString: boolean;
  /** The text after the `#` of a line comment. */
  readonly comment: string | undefined;
  /** The tokens that begin on this line. */
  readonly tokens: SourceToken[];
  /** The text after the last token. */
  rest: string;
}

/** Throws if the code outside comments has an invalid token. The branches of every `#ifdef` are all read. */
export function sourceLinesOf(source: string): SourceLine[] {
  const parts = source.split(/(\r\n|\r|\n)/);
  const stripper = new CommentStripper();
  const lines: SourceLine[] = [];
  const codeLines: string[] = [];
  for (let i = 0; i < parts.length; i += 2) {
    const [text, ending = ""] = [parts[i], parts[i + 1]];
    const continued = stripper.inString ? "string" : stripper.inComment ? "comment" : undefined;
    const start = continued ?? (text.startsWith("@") ? "directive" : "code");
    const { code, comment } = stripper.strip(text.trimEnd());
    lines.push({ text, ending, start, endsInString: stripper.inString, comment, tokens: [], rest: text });
    codeLines.push(start === "directive" ? "" : code);
  }
  for (const { kind, raw, at, hasSpaceBefore } of tokenize("", codeLines.join("\n")).slice(0, -1)) {
    const [line, start] = [lines[at.line - 1], at.column - 1];
    const [text] = raw.split("\n", 1);
    const gap = line.text.slice(line.text.length - line.rest.length, start);
    line.tokens.push({ kind, symbol: kind === "symbol" ? raw : "", hasSpaceBefore, gap, text });
    line.rest = line.text.slice(start + text.length);
  }
  return lines;
}
