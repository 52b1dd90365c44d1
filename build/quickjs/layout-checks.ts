/**
 * Compares the addresses, field offsets, tags and opcodes that the build and the sandbox assume with the stock binary's
 * own code. Each check is a run of instructions that the binary has only if the assumed numbers are right.
 */
import { BREAK, CHUNK, FLOAT_SHIFT, HEAP_START, RUNTIME, TAG } from "../../runtime/sandbox/layout";
import { OPCODES, type Opcode } from "./opcodes";
import { caseOf, contains, handlerOf, isDispatch } from "./patterns";
import { CLASSES, FIELDS, FUNCTIONS, find, INTERPRETER } from "./symbols";
import { tagged } from "./values";
import type { WatModule } from "./wat";

/** The size of the stock binary's C stack, which lies between its statics and its heap. The sandbox moves the stack. */
const STOCK_STACK_BYTES = 5 << 20;

const constant = (tag: number): string => tagged(tag).slice(1, -1);

type Check = readonly [constants: string, code: readonly string[], pattern: string];

function fieldChecks(module: WatModule): Check[] {
  const { context, runtime, frame, object } = FIELDS;
  const body = (name: keyof typeof FUNCTIONS): string[] => find(module, name).body;
  const handler = (opcode: Opcode): string[] => handlerOf(find(module, "JS_CallInternal"), opcode);
  const anywhere = [...module.functions.values()].flatMap((fn) => fn.body);
  const newObject = body("JS_NewObjectFromShape");
  const getItem = body("JS_GetPropertyValue");
  const classSwitch = getItem.findIndex((line) => line.startsWith("br_table"));
  // biome-ignore format: a table.
  return [
    ["BREAK", body("sbrk"), `i32.const ${BREAK}; i32.load`],
    ["HEAP_START", module.fields, `(global $global$0 (mut i32) (i32.const ${HEAP_START + STOCK_STACK_BYTES}))`],
    ["CHUNK.size", body("free"), `local.get $0; i32.const ${8 - CHUNK.size}; i32.sub; i32.load; local.tee _; i32.const -8; i32.and`],
    ["CHUNK.inUse", body("free"), `i32.const ${CHUNK.inUse}; i32.and; i32.eqz; if`],

    ["TAG.first", body("JS_FreeValue"), `${constant(TAG.first)}; i64.lt_u`],
    ["TAG.object", newObject, `i64.extend_i32_u; ${constant(TAG.object)}; i64.or`],
    ["TAG.exception", newObject, `${constant(TAG.exception)}; return`],
    ["TAG.bool", handler("push_false"), `${constant(TAG.bool)}; i64.store`],
    ["TAG.unset", handler("set_loc_uninitialized"), `${constant(TAG.unset)}; call ${FUNCTIONS.set_value}`],
    ["TAG.float", handler("mul"), `i32.const ${TAG.float}; i32.sub; i32.const ${TAG.first - TAG.float - 1}; i32.gt_u`],
    ["FLOAT_SHIFT", handler("mul"), `${constant(FLOAT_SHIFT)}; i64.add; f64.reinterpret_i64`],

    ["RUNTIME.liveBytes", newObject, `i32.load offset=${RUNTIME.liveBytes}; i32.const _; i32.add; local.get _; i32.load offset=_; i32.gt_u`],
    ["RUNTIME.gcThreshold", newObject, `i32.load offset=${RUNTIME.gcThreshold}; i32.gt_u`],
    ["RUNTIME.currentFrame", body("JS_CallInternal"), `local.tee $${INTERPRETER.frame}; i32.store offset=${RUNTIME.currentFrame}`],
    ["RUNTIME.rejectionTracker", anywhere, `i64.load offset=24; i32.const 1; local.get _; i32.load offset=${RUNTIME.rejectionTracker + 4}`],
    ["RUNTIME.stripFlags", anywhere, `i32.load offset=${context.runtime}; i32.load8_u offset=${RUNTIME.stripFlags}; i32.const 1; i32.shr_u`],

    ["FIELDS.context.runtime", body("JS_FreeValue"), `i32.load offset=${context.runtime}; local.get $1; call ${FUNCTIONS.__JS_FreeValueRT}`],
    ["FIELDS.runtime.objects", newObject, `i32.const ${runtime.objects}; i32.add; i32.store offset=${object.link + 4}`],
    ["FIELDS.runtime.gcPhase", body("__JS_FreeValueRT"), `i32.load8_u offset=${runtime.gcPhase}; i32.const 2; i32.eq`],
    ["FIELDS.frame.pc", handler("lt"), `local.get $${INTERPRETER.pc}; i32.store offset=${frame.pc}`],
    ["FIELDS.string.atomType", anywhere, `i32.load offset=${FIELDS.string.atomType}; i32.const ${1 << 30}; i32.lt_u`],
    ["FIELDS.object.flags", newObject, `i32.const 256; i32.or; i32.store16 offset=${object.flags}`],
    ["FIELDS.object.classId", newObject, `local.get $2; i32.store16 offset=${object.classId}`],
    ["FIELDS.object.union or .weakReferences", newObject, `i32.store offset=${object.union}; local.get _; i32.const 0; i32.store offset=${object.weakReferences}`],
    ["FIELDS.object.shape", newObject, `local.get $1; i32.store offset=${object.shape}`],
    ["FIELDS.object.values", newObject, `i32.const 3; i32.shl; call _; local.tee _; i32.store offset=${object.values}`],
    ["FIELDS.object.count or .items", handler("get_array_el"), `i32.load offset=${object.count}; i32.ge_u; br_if _; local.get _; i32.load offset=${object.items}`],
    // The switch begins at class 2, the array.
    ["CLASSES.float64Array", caseOf(getItem, classSwitch, CLASSES.float64Array - 2), `i32.const 3; i32.shl; i32.add; i64.load; local.tee _; ${constant(FLOAT_SHIFT)}`],
  ];
}

/** Code from handlers all through the list of opcodes. An opcode that is added or removed shifts some of them. */
const HANDLERS: Partial<Record<Opcode, string>> = {
  push_true: "i64.const 4294967297; i64.store",
  call_constructor: "i32.load16_u offset=1 align=1; ...; i32.const -2",
  call_method: `call ${FUNCTIONS.JS_CallInternal}; ...; i32.const ${OPCODES.tail_call_method}; i32.eq`,
  throw: "i32.const 8; i32.sub; local.tee _; i64.load; call _; br _",
  mul: "f64.mul",
  div: "f64.div",
  add: "f64.add",
  sub: "f64.sub",
  lt: "i32.lt_s",
  lte: "i32.le_s",
  gt: "i32.gt_s",
  gte: "i32.ge_s",
  strict_eq: "i64.eq; i64.extend_i32_u; ...; i32.const 0; call _",
  strict_neq: "i64.ne; i64.extend_i32_u; ...; i32.const 1; call _",
  push_minus1: "i64.extend_i32_u",
  goto8: "i32.load8_s",
};

/** Returns a line for each assumption that the binary contradicts. The module's names must have been restored. */
export function checkLayout(module: WatModule): string[] {
  const interpreter = find(module, "JS_CallInternal");
  const { body } = interpreter;
  const at = body.findIndex(isDispatch);
  const checks: Check[] = [
    ...fieldChecks(module),
    ...Object.entries(HANDLERS).map(
      ([name, code]): Check => [`OPCODES.${name}`, handlerOf(interpreter, name as Opcode), code],
    ),
    ["INTERPRETER.loop", body, `loop ${INTERPRETER.loop}`],
    ["INTERPRETER.indexLines", body.slice(at - INTERPRETER.indexLines).slice(0, 2), "local.get _; i32.load8_u"],
    ["The first case's opcode", body.slice(at - 2, at), "i32.const 1; i32.sub"],
  ];
  return checks
    .filter(([, code, pattern]) => !contains(code, pattern))
    .map(([constants, , pattern]) => `${constants} may be wrong: the binary does not have "${pattern}".`);
}

/** Returns a line if `OPCODES` has the wrong length. The `br_table` has a label for each opcode but 0, and a default. */
export function checkOpcodeCount({ functions }: WatModule): string[] {
  const listed = Object.keys(OPCODES).length;
  return [...functions.values()]
    .flatMap(({ body }) => body.filter(isDispatch).map((line) => line.split(" ").length - 1))
    .filter((cases) => cases !== listed)
    .map((cases) => `OPCODES lists ${listed} instructions, and the interpreter has ${cases}.`);
}
