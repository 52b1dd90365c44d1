/** WebAssembly text for operations on QuickJS values. An argument is the name of a local, unless stated otherwise. */
import { FLOAT_SHIFT, TAG } from "../../runtime/sandbox/layout";
import { get, int } from "./wat";

export const tagged = (tag: number): string => `(i64.const ${BigInt.asIntN(64, BigInt(tag) << 32n)})`;

const tagOf = (value: string): string => `(i32.wrap_i64 (i64.shr_u ${get(value)} (i64.const 32)))`;

export const addressOf = (value: string): string => `(i32.wrap_i64 ${get(value)})`;

export const hasTag = (value: string, tag: number): string => `(i32.eq ${tagOf(value)} ${int(tag)})`;

export const isFloat = (value: string): string =>
  `(i32.ge_u (i32.sub ${tagOf(value)} ${int(TAG.first)}) ${int(TAG.float - TAG.first)})`;

export const isNumber = (value: string): string => `(i32.or ${hasTag(value, TAG.int)} ${isFloat(value)})`;

export const isCounted = (value: string): string => `(i64.ge_u ${get(value)} ${tagged(TAG.first)})`;

/** NaN if the value is not a number. */
export const numberIn = (value: string): string => `(if (result f64) ${hasTag(value, TAG.int)}
  (then (f64.convert_i32_s ${addressOf(value)}))
  (else (f64.reinterpret_i64 (i64.add ${get(value)} ${tagged(FLOAT_SHIFT)}))))`;

/** Boxes an f64 expression that is not NaN. */
export const boxed = (expression: string): string =>
  `(i64.sub (i64.reinterpret_f64 ${expression}) ${tagged(FLOAT_SHIFT)})`;

/** Boxes an f64 expression, using the local `$number`. NaNs are canonicalised, so that none reads as a tagged value. */
export const asValue = (expression: string): string => `(select
  ${boxed(`(local.tee $number ${expression})`)}
  ${tagged(0x7ff80000 - FLOAT_SHIFT)}
  (f64.eq ${get("number")} ${get("number")}))`;

/** `payload` is an expression. */
export const withTag = (payload: string, tag: number): string =>
  `(i64.or (i64.extend_i32_u ${payload}) ${tagged(tag)})`;

/** `address` is an expression. */
export const addReferences = (address: string, count: number): string =>
  `(i32.store ${address} (i32.add (i32.load ${address}) ${int(count)}))`;

/**
 * An inline `JS_FreeValue` that makes a call only for the last reference. No temporary is live across that call, since
 * each would take a slot in the interpreter's frame on the host's stack.
 */
export const release = (context: string, value: string): string => `(if ${isCounted(value)} (then
  ${addReferences(addressOf(value), -1)}
  (if (i32.le_s (i32.load ${addressOf(value)}) ${int(0)}) (then (call $destroy ${get(context)} ${get(value)})))))`;

/** A logical AND of expressions that are each 0 or 1. It does not short-circuit. */
export const all = (...tests: string[]): string => tests.reduce((a, b) => `(i32.and ${a} ${b})`);
