/**
 * Function indices, opcodes and field offsets in the pinned QuickJS binary. Its symbols are stripped, so these numbers
 * are valid only for that file, and `binary.ts` rejects any other. docs/architecture.md explains how to find them after
 * an upgrade.
 */
import type { WatFunction, WatModule } from "./wat";

export const FUNCTIONS = {
  JS_CallInternal: "$202",
  JS_FreeValue: "$0",
  __JS_FreeValueRT: "$444",
  JS_NewObjectFromShape: "$235",
  set_value: "$14",
  js_poll_interrupts: "$108",
  js_def_malloc: "$480",
  js_def_free: "$1041",
  js_def_realloc: "$1040",
  malloc: "$131",
  free: "$123",
  realloc: "$756",
  sbrk: "$267",
  emit_source_pos: "$79",
  js_parse_var: "$443",
  js_parse_statement_or_decl: "$210",
};

export const find = (module: WatModule, name: keyof typeof FUNCTIONS): WatFunction =>
  module.functions.get(FUNCTIONS[name]) as WatFunction;

/** The label of JS_CallInternal's dispatch loop, and the indices of its locals at the start of an instruction. */
export const INTERPRETER = {
  loop: "$label4",
  /** The number of instructions before the `br_table` that compute its index. */
  indexLines: 5,
  context: "18",
  frame: "25",
  /** Points just past the opcode. */
  pc: "21",
  stackTop: "19",
};

export const OPCODES = {
  call_constructor: 33,
  call_method: 36,
  throw: 48,
  get_array_el: 67,
  mul: 152,
  div: 153,
  add: 155,
  sub: 156,
  lt: 161,
  lte: 162,
  gt: 163,
  gte: 164,
  strict_eq: 169,
  strict_neq: 170,
};

/** Field offsets, in bytes. Those of `JSRuntime` that the host reads are in runtime/sandbox/layout.ts. */
export const FIELDS = {
  context: { runtime: 16 },
  runtime: { objects: 80, gcPhase: 104 },
  frame: { pc: 28 },
  /** A plain object does not use the union at 32, where a typed array has its `items` and `count`. */
  object: { flags: 4, classId: 6, link: 8, weakReferences: 16, shape: 20, values: 24, union: 32, items: 36, count: 40 },
};

export const CLASSES = { object: 1, float64Array: 32 };
