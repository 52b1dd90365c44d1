import { host } from "./bridge";

/** The only kind of error that E2's `try` catches. */
export class ScriptError extends Error {}

export const errorMode = { strict: false };

/**
 * Raises an error with this message. The error stops the chip unless a `try` catches it.
 * @e2 error(string): never
 */
export function raise(message: string): never {
  throw new ScriptError(message);
}

/** A soft error raises under `@strict`. Otherwise the function returns `fallback`. */
export function softError<T>(message: string, fallback: T): T {
  return errorMode.strict ? raise(message) : fallback;
}

const loggedWarnings = new Set<string>();

/** Logs a warning about a difference from Wiremod. Each distinct text is logged once, up to 100 texts. */
export function warnOnce(text: string): void {
  if (loggedWarnings.has(text) || loggedWarnings.size >= 100) return;
  loggedWarnings.add(text);
  host.warnOnce(JSON.stringify(text));
}

/**
 * Raises an error if the condition is 0.
 * @e2 assert(number)
 * @e2 assert(number, string)
 */
export function assertNonzero(condition: number, message = "assert failed"): void {
  if (condition === 0) raise(message);
}

export const EXIT = Symbol();

/**
 * Ends this run.
 * @e2 exit(): never
 */
export function exitRun(): never {
  throw EXIT;
}

export function caughtMessage(error: unknown): string {
  if (error instanceof ScriptError) return error.message;
  throw error;
}

/**
 * Under `@strict`, raises an error if the condition is 0.
 * @e2 assertSoft(number)
 * @e2 assertSoft(number, string)
 */
export function assertSoftly(condition: number, message = "assert failed"): void {
  if (condition === 0) softError(message, undefined);
}
