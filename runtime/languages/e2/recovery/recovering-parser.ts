import type { Block, Expression, Statement } from "../syntax/ast";
import type { Token } from "../syntax/lexer";
import type { ErrorHandler, Location } from "../syntax/location";
import { StatementParser, SURPLUS_BRACE, UNCLOSED_BRACE } from "../syntax/statements";
import { Brackets, symbolOf } from "./brackets";
import { endOf } from "./positions";
import { RecoveringCursor } from "./recovering-cursor";

/** The tokens from the index `start` up to, but not including, the index `end`. */
export interface TokenSpan {
  readonly start: number;
  readonly end: number;
}

/** A line that ends with one of these continues on the next. */
const CONTINUES = /^([-+*/%^&|<>=!,?]|[-+*/=!<>]=|&&|\|\||\^\^|<<|>>|\?:)$/;

/** A missing or surplus brace shows as an error at one of these tokens. */
const BRACE_SYMPTOMS = ["else", "elseif", "catch", "case", "default"];

/**
 * Parses a whole file in spite of its errors. After an error, the parser resumes at the "{" of the statement's block,
 * or else at the next statement. No token is parsed twice, so the time is linear in the size of the file.
 */
export class RecoveringParser extends StatementParser {
  declare readonly cursor: RecoveringCursor;
  /** The parts of statements that have a syntax error, in source order. A block inside one is not a part of it. */
  readonly broken: TokenSpan[] = [];
  /** Each block comes after the blocks inside it. */
  readonly blocks: (TokenSpan & { readonly body: Block })[] = [];
  /** For each statement, the index of the token after it. */
  readonly statementEnds = new Map<Statement, number>();
  /** Whether a brace is missing or surplus, so that statements may have been put in the wrong block. */
  hasBraceError = false;
  #brackets: Brackets | undefined;
  /** Where the current statement began, or where the last block inside it ended. */
  #partStart = 0;
  /** Where the last search for a header's "{" ended. No token is searched twice. */
  #searchedTo = 0;
  /** How many times the parser has assumed a "{" that is not there. */
  #assumedBraces = 0;
  /** How many of the open blocks belong to no statement. */
  #strayBlocks = 0;

  constructor(tokens: readonly Token[], onError: ErrorHandler) {
    super(
      new RecoveringCursor(tokens, (at, message) => {
        if (!this.#isConsequence(at, message)) onError(at, message);
      }),
    );
  }

  /** Only a file with an error needs these. */
  get brackets(): Brackets {
    this.#brackets ??= new Brackets(this.cursor.tokens);
    return this.#brackets;
  }

  protected override statements(terminators: readonly string[], body: Statement[] = []): Statement[] {
    const start = this.cursor.index;
    super.statements(terminators, body);
    this.blocks.push({ start, end: this.cursor.index, body });
    return body;
  }

  protected override synchronise(body: Statement[], terminators: readonly string[]): void {
    const { cursor } = this;
    if (body.length > 0) this.statementEnds.set(body[body.length - 1], cursor.index);
    if (cursor.hasFailed) body.push(this.#skipRest(terminators));
    this.#endPart(false);
  }

  protected override braced(inside: () => void): void {
    const { cursor } = this;
    let { at } = cursor.next;
    if (cursor.symbol() === "{") cursor.advance();
    else {
      cursor.expect("{");
      let index = Math.max(cursor.index, this.#searchedTo);
      while (symbolOf(cursor.tokens[index]) !== "{" && !this.#beginsStatement(index)) index++;
      this.#searchedTo = index;
      this.hasBraceError ||= this.brackets.unclosedBraces !== 0;
      if (symbolOf(cursor.tokens[index]) === "{") [cursor.index, at] = [index + 1, cursor.tokens[index].at];
      else if (this.brackets.unclosedBraces + this.#assumedBraces < 0) this.#assumedBraces++;
      else return;
      // Without a "{", the rest of the header's line is still to be skipped.
      cursor.hasFailed = cursor.index < index;
    }
    const isBroken = cursor.isInBrokenStatement;
    this.#endPart(cursor.hasFailed);
    this.restOfBraces(at, inside);
    this.#endPart(isBroken);
  }

  #endPart(isNextBroken: boolean): void {
    const { cursor } = this;
    if (cursor.isInBrokenStatement) this.broken.push({ start: this.#partStart, end: cursor.index });
    this.#partStart = cursor.index;
    cursor.isInBrokenStatement = isNextBroken;
  }

  /** Skips to the next statement, and keeps the expressions and blocks on the way, so that their names resolve. */
  #skipRest(terminators: readonly string[]): Statement {
    const { cursor } = this;
    const { at } = cursor.next;
    const [expressions, blocks]: [Expression[], Block[]] = [[], []];
    for (cursor.hasFailed = false; !this.#beginsStatement(cursor.index); cursor.hasFailed = false) {
      const [symbol, { kind }] = [cursor.symbol(), cursor.next];
      if (terminators.includes(symbol)) break;
      if (symbol === "{") {
        this.#strayBlocks++;
        blocks.push(this.block());
        this.#strayBlocks--;
      } else if (["(", "function"].includes(symbol) || (kind !== "symbol" && kind !== "invalid"))
        expressions.push(this.expressions.expression());
      else cursor.advance();
    }
    return { kind: "skipped", expressions, blocks, at };
  }

  /** Whether a token ends the block, is a statement's keyword, or is a name that begins a line and continues none. */
  #beginsStatement(index: number): boolean {
    const { tokens } = this.cursor;
    const [previous, token] = [tokens[index - 1], tokens[index]];
    const symbol = symbolOf(token);
    if (token.kind === "end" || symbol === "}") return true;
    if (symbol === "function") return symbolOf(tokens[index + 1]) !== "(" && symbolOf(previous) !== ":";
    if (token.kind !== "variable" && token.kind !== "identifier") return this.isStatementKeyword(symbol);
    const beginsLine = !previous || endOf(previous).line < token.at.line;
    return beginsLine && !CONTINUES.test(symbolOf(previous)) && !this.brackets.isInPair(index);
  }

  /** One misplaced brace can cause errors all over a file, of which only the first is reported. */
  #isConsequence(at: Location, message: string): boolean {
    const { tokens, index } = this.cursor;
    const symbol = tokens[index].at === at ? symbolOf(tokens[index]) : "";
    // A stray block may be the body of a misspelt `switch`.
    if (this.#strayBlocks > 0 && (symbol === "case" || symbol === "default")) return true;
    // After a brace error in a lambda, the call around the lambda cannot end properly.
    if (this.hasBraceError && (symbol === ")" || tokens[index].kind === "end") && !this.brackets.isInPair(index))
      return true;
    const isSymptom = BRACE_SYMPTOMS.includes(symbol) && this.brackets.unclosedBraces !== 0;
    if (!isSymptom && message !== UNCLOSED_BRACE && message !== SURPLUS_BRACE) return false;
    // A file that is cut off in a statement has had its error already.
    const isRepeated = this.hasBraceError || (tokens[index].kind === "end" && this.broken.at(-1)?.end === index);
    this.hasBraceError = true;
    return isRepeated;
  }
}
