export type FaultKind = "syntax" | "error" | "fuel" | "memory" | "stack";

export interface SourceLocation {
  readonly file: string;
  readonly line: number;
}

/** Why a chip stopped, and where in the user's source. */
export interface Fault {
  readonly kind: FaultKind;
  readonly message: string;
  readonly file: string;
  readonly line: number;
  /** Only a syntax error has a column. */
  readonly column?: number;
  /** The script's call stack at the fault, innermost call first. */
  readonly stack: readonly (SourceLocation & { readonly name: string })[];
}

/** Thrown by the host to stop a script with a fault. The error unwinds through QuickJS, so no script can catch it. */
export class FaultError extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    /** The fault's location, if that is not the script's current line. */
    readonly location?: SourceLocation & { readonly column?: number },
  ) {
    super(message);
  }
}

/** Thrown by a host call to reject the request. The script gets a catchable `Error` with this message. */
export class HostCallError extends Error {}

/** V8 and JavaScriptCore throw a RangeError, and SpiderMonkey an InternalError. */
export const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error && /call stack|too much recursion/i.test(error.message);
