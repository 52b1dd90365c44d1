import type { StaticType } from "./value";

export interface Variable {
  /** An observer sets this to `unknown` if the declaration has a syntax error. */
  type: StaticType;
  /** The variable's name in the generated JavaScript. */
  readonly code: string;
  readonly isConstant?: boolean;
  readonly isGlobal?: boolean;
}

/** The compiler's state for one generated JavaScript function: its temporaries and its return type. */
export class FunctionState {
  /** Whether the body has a statement with an error that could be meant to end the function. */
  hasUnknownExit = false;
  #used = 0;
  #maxUsed = 0;

  /**
   * Without `result`, a `return` is not allowed. The return type comes from the declaration, or else from the first
   * `return` with a value.
   */
  constructor(readonly result?: { returns?: StaticType | undefined }) {}

  /** Allocates a temporary variable, which is valid until the next statement begins. */
  temporary(): string {
    this.#maxUsed = Math.max(this.#maxUsed, ++this.#used);
    return `$${this.#used}`;
  }

  beginStatement(): void {
    this.#used = 0;
  }

  wrap(body: string): string {
    const names = Array.from({ length: this.#maxUsed }, (_, i) => `$${i + 1}`);
    return `{${names.length ? `var ${names};` : ""}${body}}`;
  }
}

export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(
    readonly func: FunctionState,
    readonly parent?: Scope,
    /** The jump statements that have a target in this scope. */
    readonly jumps: readonly ("break" | "continue")[] = [],
  ) {}

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  inner(...jumps: Scope["jumps"]): Scope {
    return new Scope(this.func, this, [...new Set([...this.jumps, ...jumps])]);
  }
}
