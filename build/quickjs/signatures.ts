/**
 * The signatures by which the build finds QuickJS's functions, whose names are stripped from the binary. To patch or call
 * another function, add its signature, and use it as `FUNCTIONS.name` or `find(module, "name")`.
 */
import type { Opcode } from "./opcodes";

/** A function matches if it has every property that is given. A signature may refer only to those above it. */
export interface Signature {
  /** The parameters and the result, as in "i32 i64 -> i32". */
  readonly type: string;
  /** The function's name in the package's loader. */
  readonly exportedAs?: string;
  /** The function has the `switch` on the opcode. */
  readonly dispatches?: true;
  /** The interpreter calls the function in its handler of this instruction. */
  readonly calledFor?: Opcode;
  readonly calledBy?: string;
  readonly calls?: readonly string[];
  /** The function uses the address of this C string. */
  readonly text?: string;
  /** The function has these instructions. `matchesOf` in patterns.ts explains the syntax. */
  readonly code?: string;
}

export const SIGNATURES = {
  malloc: { type: "i32 -> i32", exportedAs: "malloc" },
  free: { type: "i32 ->", exportedAs: "free" },
  sbrk: { type: "i32 -> i32", calledBy: "malloc", code: "memory.size; i32.const 16; i32.shl" },
  // The text is the function's own name, in an assertion.
  js_def_malloc: { type: "i32 i32 -> i32", calls: ["malloc"], text: "js_def_malloc" },
  js_def_free: { type: "i32 i32 ->", calls: ["free"], code: "i32.load offset=4; i32.const 8; i32.sub" },
  js_def_realloc: { type: "i32 i32 i32 -> i32", calls: ["js_def_malloc", "free"] },
  realloc: { type: "i32 i32 -> i32", calledBy: "js_def_realloc", calls: ["malloc", "free"] },

  JS_CallInternal: { type: "i32 i64 i64 i64 i32 i32 i32 -> i64", dispatches: true },
  JS_FreeValue: { type: "i32 i64 ->", calledFor: "drop" },
  __JS_FreeValueRT: { type: "i32 i64 ->", calledBy: "JS_FreeValue" },
  set_value: { type: "i32 i32 i64 ->", calledFor: "put_loc0", calls: ["JS_FreeValue"] },
  js_poll_interrupts: { type: "i32 -> i32", calledFor: "goto8", code: "i32.const 10000" },
  JS_GetPropertyValue: { type: "i32 i64 i64 -> i64", calledFor: "get_array_el" },
  // The function stores its third argument as the class id.
  JS_NewObjectFromShape: { type: "i32 i32 i32 i32 -> i64", code: "local.get $2; i32.store16 offset=6" },

  // 196 is `OP_line_num`, which exists only while a function is being compiled.
  emit_source_pos: { type: "i32 i32 ->", code: "i32.const 196; call _; ...; i32.sub; call _" },
  js_parse_var: { type: "i32 i32 i32 i32 -> i32", text: "variable name expected" },
  js_parse_statement_or_decl: { type: "i32 i32 -> i32", calls: ["js_parse_var"], text: "variable name expected" },
} satisfies Record<string, Signature>;

/**
 * The imports that the sandbox implements, by their types and their code in the package's loader. Any other import is
 * linked to `host.unsupported`.
 */
export const IMPORT_SIGNATURES: Record<string, { readonly type: string; readonly code: RegExp }> = {
  // Of these two, only `environSizes` stores the number of variables.
  environ: { type: "i32 i32 -> i32", code: /^(?!.*\]=\w\.length)/s },
  environSizes: { type: "i32 i32 -> i32", code: /\]=\w\.length/ },
  resolveModule: { type: "i32 i32 i32 i32 -> i32", code: /normalizeModule/ },
  loadModule: { type: "i32 i32 i32 -> i32", code: /loadModuleSource/ },
  heapFull: { type: "i32 -> i32", code: /\.grow\(/ },
  localTime: { type: "i64 i32 ->", code: /getSeconds/ },
  timeZone: { type: "i32 i32 i32 i32 ->", code: /getTimezoneOffset/ },
  now: { type: "-> f64", code: /Date\.now/ },
  call: { type: "i32 i32 i32 i32 i32 -> i32", code: /callFunction/ },
  releaseHostRef: { type: "i32 i32 ->", code: /freeHostRef/ },
};

/**
 * The interpreter's dispatch loop and locals. Each pattern must match once, in the handler of an instruction or else in
 * the whole function, and its captures get the names in `INTERPRETER`.
 */
export const INTERPRETER_SIGNATURES: readonly { readonly handler?: Opcode; readonly code: string }[] = [
  { handler: "drop", code: "local.get <context>; ...; local.tee <stackTop>; i64.load; call _; br <loop>" },
  { handler: "push_false", code: "local.get <stackAtDispatch>; i64.const _; i64.store" },
  { handler: "lt", code: "local.get <frame>; local.get <pc>; i32.store offset=_" },
];
