import type { Type } from "./types";

/**
 * `unknown` is the result type of a missing function. It matches every type, so that one pass finds all missing
 * functions.
 */
export type StaticType = Type | "unknown";

/** An unallocated vector or angle. After `setup` has run, `parts` are the expressions of its three components. */
export interface Scalars {
  readonly setup: readonly string[];
  readonly parts: readonly string[];
}

/** A compiled expression. `code` can be used as an operand without further parentheses. */
export interface Value {
  readonly type: StaticType;
  readonly code: string;
  /** The same expression as a JavaScript boolean, if that form is simpler. */
  readonly test?: string;
  readonly scalars?: Scalars;
}

/** A compiled expression that may have no value, such as the call of a void function. */
export type ValueOrVoid = Value | { readonly type: undefined | "never"; readonly code: string };

/** TypeScript cannot divide a union of more than 25 types between the two forms by itself. */
export const resultOfCall = (type: ValueOrVoid["type"], code: string): ValueOrVoid => ({ type, code }) as ValueOrVoid;

export const UNKNOWN: Value = { type: "unknown", code: "0" };

export const anyUnknown = (values: readonly Value[]): boolean => values.some(({ type }) => type === "unknown");

export const fromBoolean = (test: string): Value => ({ type: "number", code: `(${test}?1:0)`, test });

export const sequence = (...codes: readonly string[]): string => `(${codes.join(",")})`;

/**
 * Script text reaches the generated code only through this function. Any JSON is valid JavaScript.
 */
export const literal = (data: unknown): string => JSON.stringify(data) ?? "undefined";
