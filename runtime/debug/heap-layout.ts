/** Field offsets in bytes, and constants, of the QuickJS structures that the debugger reads. See `quickjs.c`. */

/** `JSRuntime` */
export const RUNTIME_TABLES = { atomCapacity: 44, atoms: 56, gcObjects: 80 };

/** `JSGCObjectHeader`. The type is in the low four bits. `link` is the node in the runtime's list, and `next` is within it. */
export const GC_HEADER = { type: 4, link: 8, next: 4 };
export const GC_TYPE = { bytecode: 1, shape: 2, module: 6 };

/** `JSString`. The length's top bit is set if a character takes two bytes. */
export const STRING = { length: 4, characters: 16 };

/** `JS_TAG_UNDEFINED` */
export const UNDEFINED_TAG = 3;

/** `JSStackFrame` */
export const FRAME = { caller: 0, function: 8, arguments: 16, variables: 20 };

/** A `JSObject` that is a function. Its first property is `length`, and `name` is the offset of its second. */
export const FUNCTION_OBJECT = { properties: 24, name: 8, bytecode: 32, captured: 36 };

/** `JSFunctionBytecode`. `hasLineTable` is a bit in the byte at `flags`. */
export const BYTECODE = {
  flags: 18,
  hasLineTable: 4,
  code: 20,
  length: 24,
  name: 28,
  variables: 32,
  captured: 36,
  argumentCount: 40,
  variableCount: 42,
  capturedCount: 64,
  file: 68,
  lineTableLength: 76,
  lineTable: 80,
};

/** The `PC2LINE_` constants, with which one byte of a line table encodes small steps of the offset and the line. */
export const LINE_TABLE = { base: -1, range: 5, firstCode: 1 };

/** `JSBytecodeVarDef`. `isBlockScoped` is a bit in the byte at `flags`. */
export const VARIABLE = { size: 12, name: 0, nextInScope: 4, flags: 8, isBlockScoped: 8 };

/** `JSClosureVar`. The low three bits of its first byte are its type, and `globalTypes` are those of `globalThis`'s names. */
export const CAPTURED = { size: 8, name: 4, globalTypes: [3, 4, 5] };

/** `JSVarRef` */
export const VARIABLE_REFERENCE = { value: 16 };

/** `JSModuleDef` */
export const MODULE = { name: 16, function: 88 };

/** `JSParseState`, and the `JSFunctionDef` that is its `function`. */
export const PARSER = { file: 4, tokenKind: 8, token: 12, start: 40, end: 48, function: 52 };
export const PARSED_FUNCTION = { lastVariableInScope: 192 };
export const TOKEN_KINDS = { for: -69, break: -68, continue: -67 };

/** From `quickjs-opcode.h`. */
export const AWAIT_OPCODE = 137;
/** `return`, `return_undef`, `return_async`, the four kinds of `yield`, and `await`. */
export const LEAVING_OPCODES: ReadonlySet<number> = new Set([40, 41, 47, 133, 134, 135, 136, AWAIT_OPCODE]);
/** The length of each form of `goto`, of `if_false` and `if_true`, and of `set_loc`, `set_arg` and `set_var_ref`, by opcode. */
export const INSTRUCTION_LENGTHS: Record<"goto" | "branch" | "set", Partial<Record<number, number>>> = {
  goto: { 106: 5, 234: 2, 235: 3 },
  branch: { 104: 5, 105: 5, 232: 2, 233: 2 },
  set: {
    87: 3,
    90: 3,
    93: 3,
    194: 2,
    203: 1,
    204: 1,
    205: 1,
    206: 1,
    215: 1,
    216: 1,
    217: 1,
    218: 1,
    227: 1,
    228: 1,
    229: 1,
    230: 1,
  },
};
