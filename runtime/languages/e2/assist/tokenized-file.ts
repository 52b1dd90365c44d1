import { MAX_SCRIPT_BYTES, normaliseText } from "../../../text/files";
import { CommentStripper } from "../syntax/comments";
import { type Token, tokensOf } from "../syntax/lexer";

/** A place between two characters. Both count from 1. */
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

/** A file that is being written, as tokens. Nothing in it need be right. One too large to compile counts as empty. */
export class Draft {
  readonly lines: readonly string[];
  /** The lines that begin with `@`, by their numbers and without comments. */
  readonly directives = new Map<number, string>();
  readonly tokens: readonly Token[];
  /** For each bracket that has one, the index of its partner. */
  readonly partners = new Map<number, number>();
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
    this.tokens = tokensOf(file, code.join("\n"), { lenient: true });
    this.#pair();
  }

  /** An empty text if that token is no sign. */
  sign(index: number): string {
    const token = this.tokens[index];
    return token?.kind === "sign" ? token.text : "";
  }

  /** How many tokens begin before a position. */
  countBefore(position: Position): number {
    return this.tokens.findLastIndex(({ at, kind }) => kind !== "end" && isBefore(at, position)) + 1;
  }

  /** The text of its line, up to there. */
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

  /** Where the chain of calls and indices begins that ends with this token: `A` for `A:b(1)[2, vector]`. */
  startOfChain(last: number): number {
    const { tokens } = this;
    const endsValue = (index: number): boolean =>
      index >= 0 && (tokens[index].kind !== "sign" || [")", "]"].includes(this.sign(index)));
    let index = last;
    for (;;) {
      index = Math.min(index, this.partners.get(index) ?? index);
      if (tokens[index].spaced) return index;
      if (["(", "["].includes(this.sign(index)) && endsValue(index - 1)) index -= 1;
      else if (tokens[index].kind === "word" && this.isMethodSign(index - 1) && endsValue(index - 2)) index -= 2;
      else return ["~", "->"].includes(this.sign(index - 1)) ? index - 1 : index;
    }
  }

  /** The ":" of a choice has a space before it. */
  isMethodSign(index: number): boolean {
    return index > 0 && this.sign(index) === ":" && !this.tokens[index].spaced;
  }

  /** The keyword of which this "(" opens the declarations: `function`, `event`, `foreach`, `for` or `catch`. */
  declarer(opener: number): string | undefined {
    if (this.sign(opener) !== "(") return undefined;
    if (["foreach", "for", "catch"].includes(this.sign(opener - 1))) return this.sign(opener - 1);
    return this.headAt(opener - 1);
  }

  /** The keyword, if this token is `function` or `event` or among the words that follow one. */
  headAt(index: number): string | undefined {
    // The longest head is `function type receiver:name`.
    for (let i = index; i >= 0 && i >= index - 4; i--) {
      if (["function", "event"].includes(this.sign(i))) return this.sign(i);
      if (this.tokens[i].kind !== "word" && this.sign(i) !== ":") break;
    }
    return undefined;
  }

  /** A "}" also ends any bracket that was left open within its block. */
  #pair(): void {
    const open: number[] = [];
    let blocks = 0;
    for (const index of this.tokens.keys()) {
      const sign = this.sign(index);
      if (sign === "}" && blocks > 0) while (this.sign(open[open.length - 1]) !== "{") open.pop();
      if (["(", "[", "{"].includes(sign)) {
        open.push(index);
        blocks += Number(sign === "{");
      } else if (open.length > 0 && this.sign(open[open.length - 1]) === OPENERS.get(sign)) {
        const opener = open.pop() as number;
        this.partners.set(opener, index).set(index, opener);
        blocks -= Number(sign === "}");
      }
      this.openAfter.push(open.at(-1) ?? -1);
    }
  }
}
