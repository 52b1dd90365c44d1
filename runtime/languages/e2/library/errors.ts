import { Call } from "../../../protocol/index";
import { callHost } from "./bridge";

/** What `try` catches. */
export class ScriptError extends Error {}

export const mode = { strict: false };

/**
 * Stops the chip with a message, unless a `try` catches it.
 * @e2 error(string): never
 */
export function raise(message: string): never {
  throw new ScriptError(message);
}

/** For a misuse that is an error only under `@strict`. */
export function complain<T>(message: string, fallback: T): T {
  return mode.strict ? raise(message) : fallback;
}

const warned = new Set<string>();

/** Tells the user, once, of something that differs from the game. */
export function warnOnce(text: string): void {
  if (warned.has(text) || warned.size >= 100) return;
  warned.add(text);
  callHost(Call.Warn, JSON.stringify(text));
}

/**
 * Raises an error if the number is 0.
 * @e2 assert(number)
 * @e2 assert(number, string)
 */
export function insist(condition: number, message = "assert failed"): void {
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

export function caught(error: unknown): string {
  if (error instanceof ScriptError) return error.message;
  throw error;
}
