import { type Place, refuse } from "../syntax/location";
import type { Type } from "./types";

/** `unknown` is the type of whatever comes from a missing function. It fits anywhere, so that all such are found. */
export type Found = Type | "unknown";

/** A vector or an angle that has not been allocated: after `setup` has run, `parts` are its three numbers. */
export interface Scalars {
  readonly setup: readonly string[];
  readonly parts: readonly string[];
}

/** An expression, as JavaScript that can stand as an operand without more parentheses. */
export interface Value {
  readonly type: Found;
  readonly code: string;
  /** The same as a boolean, if that is simpler. */
  readonly test?: string;
  readonly scalars?: Scalars;
}

/** What a call gives. */
export type Outcome = Value | { readonly type: undefined | "never"; readonly code: string };

export const UNKNOWN: Value = { type: "unknown", code: "0" };

export const anyUnknown = (values: readonly Value[]): boolean => values.some(({ type }) => type === "unknown");

export const flag = (test: string): Value => ({ type: "number", code: `(${test}?1:0)`, test });

export const sequence = (...codes: readonly string[]): string => `(${codes.join(",")})`;

/** The only way for a script's text to reach the output. Bytes are below 256, so JSON is valid JavaScript. */
export const literal = (data: unknown): string => JSON.stringify(data) ?? "undefined";

export function expectType(found: Found | undefined, wanted: Found | undefined, what: string, at: Place): void {
  if (found !== wanted && found !== "unknown" && wanted !== "unknown")
    refuse(at, `${what} must have the type ${wanted ?? "void"}, not ${found ?? "void"}`);
}
