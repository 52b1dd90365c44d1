/** The guest's part of fault reporting. Built-ins are captured at load, before a script can replace them. */
import { stringify } from "./bridge";
import { show } from "./log";

const BuiltInError = Error;
const { isError } = Error as unknown as { isError(value: unknown): value is Error };

let lastThrowStack = "";
let rethrowing = false;

export const newError = (message: string): Error => new BuiltInError(message);

export const currentStack = (): string => new BuiltInError().stack as string;

/** Records the stack at the throw of a value that is not an `Error`, because only an `Error` has its own stack. */
export function noteThrow(value: unknown): void {
  if (!isError(value) && !rethrowing) lastThrowStack = currentStack();
}

/**
 * Returns `[name, message, stack]` as JSON. The array is concatenated, because `stringify` would call a script's
 * `toJSON`.
 */
export function describe(value: unknown): string {
  const error = isError(value) ? value : { name: "", message: `Threw ${show(value, 1)}`, stack: lastThrowStack };
  const json = (text: unknown, maxLength: number): string => stringify(`${text}`.slice(0, maxLength));
  return `[${json(error.name, 100)},${json(error.message, 1000)},${json(error.stack, 20_000)}]`;
}

interface Rejection {
  readonly promise: unknown;
  readonly reason: unknown;
  next: Rejection | undefined;
}

/**
 * Rejected promises that have no handler yet, newest first. A linked list needs no method that a script could replace.
 */
const unhandled: Pick<Rejection, "next"> = { next: undefined };

export function noteRejection(promise: unknown, ...rejected: unknown[]): void {
  if (rejected.length) {
    unhandled.next = { promise, reason: rejected[0], next: unhandled.next };
    return;
  }
  let before = unhandled;
  while (before.next && before.next.promise !== promise) before = before.next;
  before.next = before.next?.next;
}

export function throwUnhandled(): void {
  let oldest = unhandled.next;
  while (oldest?.next) oldest = oldest.next;
  if (!oldest) return;
  rethrowing = true;
  throw oldest.reason;
}
