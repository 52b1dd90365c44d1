import type { Block, Expression, Statement } from "../syntax/ast";
import type { Location } from "../syntax/location";
import type { Callee } from "./overloads";
import type { Scope, Variable } from "./scope";
import type { Declaration, UserFunction } from "./unit";
import type { Value } from "./value";

export interface ErrorDetails {
  /** The variable or function that was not found. Code with a syntax error may be meant to declare it. */
  readonly name?: string;
  /** Whether the error involves an unknown type, and so follows from an earlier error. */
  readonly isConsequence?: boolean;
  /** Returns a sentence to append to the message. The search for a hint is slow, so an observer may skip it. */
  readonly hint?: () => string;
}

/**
 * Receives the checker's findings, for the language service. With an observer, the checker does not throw at an error.
 * The faulty expression gets the type `unknown`, and the check goes on.
 */
export interface CheckObserver {
  error(at: Location, message: string, details?: ErrorDetails): void;
  /** The library lacks a function, a type, a constant or an event. */
  missing(description: string, at: Location, details?: ErrorDetails): void;
  block(body: Block, scope: Scope): void;
  /** Called before the statement is checked. */
  statement(node: Statement, scope: Scope): void;
  /** The checker skips the rest of a block, from `first` on. `check` checks those statements after all. */
  unreachable(first: Statement, check: () => void): void;
  declare(variable: Variable, declaration: Declaration, scope: Scope): void;
  reference(variable: Variable, at: Location, access: "read" | "write"): void;
  define(callee: UserFunction, node: Statement & { kind: "function" }): void;
  /** Called after the operands are checked, and before the overload is resolved. */
  call(node: Expression & { kind: "call" }, receiver: Value | undefined, args: readonly Value[]): void;
  /** The latest call resolves to this overload. Not called for the few functions that compile inline. */
  resolved(callee: Callee): void;
  callByName(at: Location): void;
  /** `file` is undefined if the include failed. */
  include(file: string | undefined, at: Location): void;
}
