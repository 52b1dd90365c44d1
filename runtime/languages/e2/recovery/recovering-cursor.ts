import { Cursor, type NameRole } from "../syntax/cursor";
import type { Token } from "../syntax/lexer";
import type { ErrorHandler, Location } from "../syntax/location";
import { endOf } from "./positions";

/**
 * A cursor for panic-mode error recovery. After a failure the cursor acts as if the file had ended, so every parsing
 * method returns the part of its tree that it has. The parser then clears `hasFailed` at a token where it can resume.
 */
export class RecoveringCursor extends Cursor {
  /** The role of each token at which the parser expected a name of one kind, by the token's index. */
  readonly roles = new Map<number, NameRole>();
  /** The tokens that were parsed as types. */
  readonly types: Token[] = [];
  /** Whether the current statement has had an error. Its further errors may be consequences, and are not reported. */
  isInBrokenStatement = false;
  #placeholder: Token | undefined;

  constructor(
    tokens: readonly Token[],
    private readonly onError: ErrorHandler,
  ) {
    super(tokens);
  }

  override get next(): Token {
    return this.hasFailed ? (this.#placeholder as Token) : this.tokens[this.index];
  }

  override symbol(ahead = 0): string {
    return this.hasFailed ? "" : super.symbol(ahead);
  }

  override report(at: Location, message: string): void {
    if (!this.isInBrokenStatement) this.onError(at, message);
    this.isInBrokenStatement = true;
  }

  override fail(at: Location, message: string): Token {
    if (this.hasFailed) return this.next;
    this.report(at, message);
    const end = this.index > 0 ? endOf(this.tokens[this.index - 1]) : at;
    this.#placeholder = { kind: "end", text: "", raw: "", at: end, hasSpaceBefore: true };
    this.hasFailed = true;
    return this.#placeholder;
  }

  override failExpecting(expected: string): Token {
    // The message of an error that is not reported is not worth building.
    return this.isInBrokenStatement ? this.fail(this.next.at, "") : super.failExpecting(expected);
  }

  override mark(role: NameRole): this {
    if (!this.hasFailed && !this.roles.has(this.index)) this.roles.set(this.index, role);
    return this;
  }

  override type(): string {
    const type = super.type();
    if (type) this.types.push(this.tokens[this.index - 1]);
    return type;
  }
}
