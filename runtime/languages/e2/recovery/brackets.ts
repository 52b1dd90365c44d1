import type { Token } from "../syntax/lexer";

/** These keywords cannot appear between round or square brackets, except in a lambda's body. */
const STATEMENT_KEYWORD =
  /^(if|elseif|else|while|do|for|foreach|break|continue|switch|case|default|try|catch|local|let|const|return|event|#include)$/;

export const symbolOf = (token: Token | undefined): string => (token?.kind === "symbol" ? token.text : "");

/** Pairs the brackets of a file in which some may be missing. Brackets are identified by their token's index. */
export class Brackets {
  /** The number of "{" minus the number of "}". */
  readonly unclosedBraces: number = 0;
  /** For each token, the innermost bracket that is open before it, or -1. */
  readonly #enclosing: Int32Array;
  /** The round and square brackets that are closed. */
  readonly #closed = new Set<number>();

  constructor(tokens: readonly Token[]) {
    this.#enclosing = new Int32Array(tokens.length);
    const open: number[] = [];
    const innermost = (): string => symbolOf(tokens[open.at(-1) ?? -1]);
    const abandonBrackets = (): void => {
      while (open.length > 0 && innermost() !== "{") open.pop();
    };
    for (const [index, token] of tokens.entries()) {
      const symbol = symbolOf(token);
      this.#enclosing[index] = open.at(-1) ?? -1;
      if (symbol === "(" || symbol === "[") open.push(index);
      else if (symbol === ")" || symbol === "]") {
        // In `f(A[1)`, the ")" also ends the "[".
        if (symbol === ")") while (innermost() === "[") open.pop();
        if (innermost() === (symbol === ")" ? "(" : "[")) this.#closed.add(open.pop() as number);
      } else if (symbol === "{") {
        const isLambda =
          symbolOf(tokens[index - 1]) === ")" && symbolOf(tokens[this.#enclosing[index - 1] - 1]) === "function";
        if (!isLambda) abandonBrackets();
        open.push(index);
        this.unclosedBraces++;
      } else if (symbol === "}") {
        abandonBrackets();
        open.pop();
        this.unclosedBraces--;
      } else if (symbol === "function" ? symbolOf(tokens[index + 1]) !== "(" : STATEMENT_KEYWORD.test(symbol))
        abandonBrackets();
    }
  }

  /** The innermost bracket that is open before a token, or -1. */
  enclosing(index: number): number {
    return this.#enclosing[index] ?? -1;
  }

  /** Whether a token is directly between a pair of round or square brackets. */
  isInPair(index: number): boolean {
    return this.#closed.has(this.enclosing(index));
  }
}
