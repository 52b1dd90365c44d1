/** Chooses the indentation of each line, and the spaces between its tokens. */
import { PRECEDENCE } from "../syntax/ast";
import type { SourceToken } from "./source-lines";

const INFIX = new Set<string>([...PRECEDENCE.flat(), "=", "+=", "-=", "*=", "/=", "?", "?:"]);
const PREFIX = new Set(["+", "-", "!", "$", "~", "->", "..."]);
const OPENING = new Set(["(", "[", "{"]);
const CLOSING = new Set([")", "]", "}"]);
const NO_SPACE_BEFORE = new Set([")", "]", ",", "++", "--"]);

/** `joiner` is the `:` of a method or a type. The `:` of a conditional is `infix`. */
type Role = "infix" | "prefix" | "joiner" | "other";

/** An open bracket, or the file's top level. */
interface Bracket {
  readonly symbol: string;
  /** The indentation level of the closing bracket. The contents are one level deeper. */
  readonly level: number;
  /** The number of `?` operators whose `:` is still to come. */
  conditionals: number;
  hasCaseLabel: boolean;
}

interface State {
  readonly brackets: Bracket[];
  previous?: SourceToken;
  previousRole?: Role;
}

export const isCaseLabel = (token: SourceToken | undefined): boolean =>
  token?.symbol === "case" || token?.symbol === "default";

const endsValue = (token: SourceToken | undefined): boolean =>
  token !== undefined && (token.symbol ? token.symbol === ")" || token.symbol === "]" : token.kind !== "identifier");

/** Reads a script's lines in order, and tracks the brackets that are open. */
export class Layout {
  #state: State = { brackets: [{ symbol: "{", level: -1, conditionals: 0, hasCaseLabel: false }] };
  /** The state at each open `#ifdef`. Both branches start from that state, since each may open the same block. */
  readonly #branchStarts: State[] = [];
  /** The level for a bracket that opens now. After `if (A &` and `B)` on two lines, this is the level of the `if`. */
  #level = 0;

  /** Call this after the tokens of the comment's line. */
  readComment(comment: string): void {
    const [command] = comment.split(" ", 1);
    if (command === "ifdef" || command === "ifndef") this.#branchStarts.push(structuredClone(this.#state));
    else if (command === "else") this.#state = structuredClone(this.#branchStarts.at(-1) ?? this.#state);
    else if (command === "endif") this.#branchStarts.pop();
  }

  /** The level of a line that has only a comment. */
  commentLevel(belongsToCaseLabel: boolean): number {
    const { level, hasCaseLabel } = this.#bracket;
    return level + 1 + Number(hasCaseLabel && !belongsToCaseLabel);
  }

  /** Starts a line, and returns its indentation level. */
  beginLine([first, second]: readonly SourceToken[]): number {
    const { symbol, level, hasCaseLabel } = this.#bracket;
    const continuesStatement =
      symbol === "{" && (this.#state.previousRole === "infix" || this.#roleOf(first, second) === "infix");
    this.#level = CLOSING.has(first.symbol)
      ? Math.max(level, 0)
      : level + 1 + Number(hasCaseLabel && !isCaseLabel(first)) + Number(continuesStatement);
    return this.#level;
  }

  /** Reads a token, and returns whether a space belongs before it. `next` is the next token on the same line. */
  readToken(token: SourceToken, next: SourceToken | undefined): boolean {
    const role = this.#roleOf(token, next);
    const needsSpace = this.#needsSpace(token, role);
    const { symbol } = token;
    const { brackets } = this.#state;
    if (OPENING.has(symbol)) brackets.push({ symbol, level: this.#level, conditionals: 0, hasCaseLabel: false });
    else if (CLOSING.has(symbol) && brackets.length > 1) this.#level = (brackets.pop() as Bracket).level;
    else if (symbol === "?") this.#bracket.conditionals++;
    else if (symbol === ":" && role === "infix") this.#bracket.conditionals--;
    else if (isCaseLabel(token)) this.#bracket.hasCaseLabel = true;
    this.#state.previous = token;
    this.#state.previousRole = role;
    return needsSpace;
  }

  get #bracket(): Bracket {
    return this.#state.brackets.at(-1) as Bracket;
  }

  #roleOf({ symbol, hasSpaceBefore }: SourceToken, next: SourceToken | undefined): Role {
    if (symbol === ":") {
      const isMethod = !hasSpaceBefore && next?.kind === "identifier" && !next.hasSpaceBefore;
      return this.#bracket.conditionals > 0 && !isMethod ? "infix" : "joiner";
    }
    if (PREFIX.has(symbol) && !(INFIX.has(symbol) && endsValue(this.#state.previous))) return "prefix";
    return INFIX.has(symbol) ? "infix" : "other";
  }

  #needsSpace({ symbol, hasSpaceBefore }: SourceToken, role: Role): boolean {
    const { previous, previousRole } = this.#state;
    if (!previous || previous.symbol === "(" || previous.symbol === "[") return false;
    if (previousRole === "prefix" || previousRole === "joiner" || role === "joiner") return false;
    if (symbol === "}") return previous.symbol !== "{";
    if (symbol === "[") return !endsValue(previous);
    if (symbol !== "(") return !NO_SPACE_BEFORE.has(symbol);
    // `F(1)` calls the value of F, but `F (1)` is two statements.
    if (endsValue(previous) || previous.symbol === "}") return hasSpaceBefore;
    return previous.kind !== "identifier" && previous.symbol !== "function";
  }
}
