/**
 * The names and numbers by which patches refer to QuickJS. `names.ts` gives the binary these names, and
 * `layout-checks.ts` compares the numbers with its code.
 */
import { SIGNATURES } from "./signatures";
import type { WatFunction, WatModule } from "./wat";

export const FUNCTIONS = Object.fromEntries(Object.keys(SIGNATURES).map((name) => [name, `$${name}`])) as Record<
  keyof typeof SIGNATURES,
  string
>;

export const find = (module: WatModule, name: keyof typeof FUNCTIONS): WatFunction =>
  module.functions.get(FUNCTIONS[name]) as WatFunction;

/** The label of JS_CallInternal's dispatch loop, and its locals at the start of an instruction. */
export const INTERPRETER = {
  loop: "$dispatch",
  /** The number of instructions before the `br_table` that compute its index. */
  indexLines: 5,
  context: "context",
  frame: "frame",
  /** Points just past the opcode. */
  pc: "pc",
  stackTop: "stackTop",
  /** The copy of `stackTop` that QuickJS's own handlers read. */
  stackAtDispatch: "stackAtDispatch",
};

/** Field offsets, in bytes. Those of `JSRuntime` that the host reads are in runtime/sandbox/layout.ts. */
export const FIELDS = {
  context: { runtime: 16 },
  runtime: { objects: 80, gcPhase: 104 },
  frame: { pc: 28 },
  /** The atom's type is in the top two bits of this word, and is 0 if the string is not an atom. */
  string: { atomType: 8 },
  /** A plain object does not use the union at 32, where a typed array has its `items` and `count`. */
  object: { flags: 4, classId: 6, link: 8, weakReferences: 16, shape: 20, values: 24, union: 32, items: 36, count: 40 },
};

export const CLASSES = { object: 1, float64Array: 32 };
