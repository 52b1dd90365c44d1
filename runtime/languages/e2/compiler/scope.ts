import type { Found } from "./value";

export interface Variable {
  readonly type: Found;
  /** Its name in JavaScript. */
  readonly code: string;
  readonly isConstant?: boolean;
  readonly isGlobal?: boolean;
}

/** The body of one JavaScript function. */
export class Frame {
  #used = 0;
  #most = 0;

  /** With no `routine` it may not return. The type is set by the declaration, or else by the first `return` with a value. */
  constructor(readonly routine?: { returns?: Found | undefined }) {}

  /** It holds until the next statement begins. */
  temporary(): string {
    this.#most = Math.max(this.#most, ++this.#used);
    return `$${this.#used}`;
  }

  beginStatement(): void {
    this.#used = 0;
  }

  wrap(body: string): string {
    const names = Array.from({ length: this.#most }, (_, i) => `$${i + 1}`);
    return `{${names.length ? `var ${names};` : ""}${body}}`;
  }
}

export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(
    readonly frame: Frame,
    readonly parent?: Scope,
    /** The jumps that have somewhere to go. */
    readonly jumps: readonly ("break" | "continue")[] = [],
  ) {}

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  inner(...jumps: Scope["jumps"]): Scope {
    return new Scope(this.frame, this, [...new Set([...this.jumps, ...jumps])]);
  }
}
