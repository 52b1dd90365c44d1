/** What the generated code calls for parts of the language itself. */
import { raise } from "./errors";
import type { TypeName } from "./values";

export interface Lambda {
  /** The short names of its parameters' types. */
  readonly takes: string;
  readonly gives: TypeName | undefined;
  readonly body: (...values: unknown[]) => unknown;
}

export function lambdaBody(lambda: Lambda | null, takes: string, gives: TypeName | undefined): Lambda["body"] {
  if (!lambda) raise("This function variable has no value yet");
  if (lambda.takes !== takes) raise(`The lambda takes (${lambda.takes}), and was given (${takes})`);
  if (lambda.gives !== gives) raise(`The lambda gives the type ${lambda.gives ?? "void"}, not ${gives ?? "void"}`);
  return lambda.body;
}

/**
 * Whether it holds a function.
 * @e2 operator is(function): number
 */
export function lambdaIsSet(lambda: Lambda | null): number {
  return lambda ? 1 : 0;
}

/** Lua's `%`, which has the sign of the divisor. */
export function flooredRemainder(dividend: number, divisor: number): number {
  return dividend - Math.floor(dividend / divisor) * divisor;
}

/** A string of bytes as text. What is not UTF-8 is taken for Latin-1. */
export function bytesAsText(bytes: string): string {
  try {
    return decodeURIComponent(escape(bytes));
  } catch {
    return bytes;
  }
}

export function textAsBytes(text: string): string {
  return unescape(encodeURIComponent(text.replace(/\p{Cs}/gu, "\ufffd")));
}
