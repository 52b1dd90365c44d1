/**
 * Patches to QuickJS's interpreter: more updates of the saved program counter, and fast paths for the operations that
 * controllers use most.
 */
import { TAG } from "../../runtime/sandbox/layout";
import { OPCODES, type Opcode } from "./opcodes";
import { caseRange, isDispatch } from "./patterns";
import { CLASSES, FIELDS, FUNCTIONS, find, INTERPRETER } from "./symbols";
import {
  addReferences,
  addressOf,
  all,
  asValue,
  hasTag,
  isCounted,
  isFloat,
  isNumber,
  numberIn,
  release,
  tagged,
  withTag,
} from "./values";
import { isVectorFunction } from "./vector-sources";
import { hasVectorShape, makeVector, writeComponents } from "./vectors";
import { advance, get, indexOf, int, type WatModule } from "./wat";

const { context, frame, pc, stackTop, loop } = INTERPRETER;

const LOCALS = ["$left i64", "$right i64", "$result i64", "$freed i64", "$slot i32", "$owner i32", "$number f64"];

/** The address of the operand at `depth`, where 1 is the top of the stack. */
const stackSlot = (depth: number): string => `(i32.sub ${get(stackTop)} ${int(8 * depth)})`;
const peek = (into: string, depth: number): string => `(local.set $${into} (i64.load ${stackSlot(depth)}))`;
const guard = (...tests: string[]): string => `(br_if $slow (i32.eqz ${all(...tests)}))`;

/** Pops `popped` operands, pushes `value`, skips `operandBytes` of bytecode, and dispatches the next instruction. */
const finish = (value: string, popped: number, operandBytes = 0): string =>
  `(i64.store ${stackSlot(popped)} ${value}) ${advance(stackTop, 8 - 8 * popped)} ${advance(pc, operandBytes)} (br ${loop})`;

/** QuickJS's own fast paths cover only two integers, and in some instructions two floats. */
const onNumbers = (result: (operands: string) => string): string => `
  ${peek("left", 2)} ${peek("right", 1)}
  ${guard(isNumber("left"), isNumber("right"), `(i32.or ${isFloat("left")} ${isFloat("right")})`)}
  ${finish(result(numberIn("left") + numberIn("right")), 2)}`;

const arithmetic = (name: string): string => onNumbers((operands) => asValue(`(f64.${name} ${operands})`));
const comparison = (name: string): string => onNumbers((operands) => withTag(`(f64.${name} ${operands})`, TAG.bool));

/** An object, an integer, a boolean, `null` or `undefined`. Two such values are equal only if their bits are. */
const hasIdentity = (value: string): string =>
  `(i64.lt_u (i64.sub ${get(value)} ${tagged(TAG.object)}) ${tagged(TAG.unset - TAG.object)})`;

/**
 * QuickJS has one string for each atom of type 1, such as a literal or the result of `typeof`. A symbol's description is
 * an atom of another type, and may have the same text as any other string.
 */
const isAtom = (value: string): string =>
  `(i32.eq (i32.shr_u (i32.load offset=${FIELDS.string.atomType} ${addressOf(value)}) ${int(30)}) ${int(1)})`;

const identity = (name: string): string => `
  ${peek("left", 2)} ${peek("right", 1)}
  (block $numbers
    (if (i32.eqz ${all(hasIdentity("left"), hasIdentity("right"))}) (then
      (br_if $numbers (i32.eqz ${all(hasTag("left", TAG.string), hasTag("right", TAG.string))}))
      ${guard(isAtom("left"), isAtom("right"))}))
    (local.set $result ${withTag(`(i64.${name} ${get("left")} ${get("right")})`, TAG.bool)})
    ${release(context, "left")}
    ${release(context, "right")}
    ${finish(get("result"), 2)})`;

const ofArray = (offset: number): string => `(i32.load offset=${offset} ${addressOf("left")})`;

const FLOAT_ARRAY_ITEM = `
  ${peek("left", 2)} ${peek("right", 1)}
  ${guard(hasTag("left", TAG.object), hasTag("right", TAG.int))}
  ${guard(`(i32.eq (i32.load16_u offset=${FIELDS.object.classId} ${addressOf("left")}) ${int(CLASSES.float64Array)})`)}
  ${guard(`(i32.lt_u ${addressOf("right")} ${ofArray(FIELDS.object.count)})`)}
  (local.set $slot (i32.add ${ofArray(FIELDS.object.items)} (i32.shl ${addressOf("right")} ${int(3)})))
  (local.set $result ${asValue(`(f64.load ${get("slot")})`)})
  ${release(context, "left")}
  ${finish(get("result"), 2)}`;

const hasArguments = (count: number): string => `(i32.eq (i32.load16_u align=1 ${get(pc)}) ${int(count)})`;

/** The stack has the class twice, and then the components, whose references move to the vector. */
const NEW_VECTOR = `
  ${guard(hasArguments(3))}
  ${peek("left", 5)} ${peek("right", 4)}
  ${guard(`(i64.eq ${get("left")} ${withTag("(global.get $vectorClass)", TAG.object)})`)}
  ${guard(`(i64.eq ${get("left")} ${get("right")})`)}
  ${makeVector(context, "result")}
  ${writeComponents("result", (i) => `(i64.load ${stackSlot(3 - i)})`)}
  ${addReferences(addressOf("left"), -2)}
  ${finish(get("result"), 5, 2)}`;

const callVectorMethod = (other: string): string =>
  `(call $vectorMethod ${get(context)} ${get("left")} ${get("slot")} ${other})`;

const WITH_ARGUMENT = `
  ${guard(hasVectorShape("left"))}
  ${peek("right", 1)}
  (local.set $result ${callVectorMethod(get("right"))})`;

const WITHOUT_ARGUMENT = `(local.set $result (if (result i64) ${hasVectorShape("left")}
  (then ${callVectorMethod(tagged(TAG.unset))})
  (else (call $bodyMethod ${get(context)} ${addressOf("left")} ${get("slot")}))))`;

/** The stack has the receiver, the method and any argument. The method is immortal, so it is not freed here. */
const method = (count: 0 | 1): string => `
  (if ${hasArguments(count)} (then
    ${peek("left", count + 2)} ${peek("result", count + 1)}
    ${guard(hasTag("left", TAG.object), hasTag("result", TAG.object))}
    (local.set $slot ${addressOf("result")})
    ${count ? WITH_ARGUMENT : WITHOUT_ARGUMENT}
    (br_if $slow ${hasTag("result", TAG.unset)})
    ${addReferences(get("slot"), -1)}
    ${release(context, "left")}
    ${count ? release(context, "right") : ""}
    ${finish(get("result"), count + 2, 2)}))`;

/** The stack has the function and `count` arguments. The function is immortal, so it is not freed here. */
const vectorFunction = (count: number, ...names: Parameters<typeof isVectorFunction>[1]): string => `
  ${peek("left", count + 1)}
  ${guard(isVectorFunction("left", names))}
  (local.set $result (call $vectorFunction ${get(context)} ${addressOf("left")} ${int(count)} ${get(stackTop)}))
  (br_if $slow ${hasTag("result", TAG.unset)})
  ${addReferences(addressOf("left"), -1)}`;

/** The handler of `return` then runs, since a tail call has no `return` after it. */
const TAIL_CALL = `
  ${guard(hasArguments(3))}
  ${vectorFunction(3, "readVec", "vec")}
  (i64.store ${stackSlot(4)} ${get("result")})
  (local.set $${INTERPRETER.stackAtDispatch} ${stackSlot(3)})
  (br $return)`;

const storePc = (offset: number): string =>
  `(i32.store offset=${FIELDS.frame.pc} ${get(frame)} (i32.add ${get(pc)} ${int(offset)}))`;

/** Each fast path either executes its instruction, or branches to `$slow` with nothing changed. */
const FAST_PATHS: Partial<Record<Opcode, string>> = {
  add: arithmetic("add"),
  sub: arithmetic("sub"),
  mul: arithmetic("mul"),
  div: arithmetic("div"),
  lt: comparison("lt"),
  lte: comparison("le"),
  gt: comparison("gt"),
  gte: comparison("ge"),
  strict_eq: identity("eq") + comparison("eq"),
  strict_neq: identity("ne") + comparison("ne"),
  get_array_el: FLOAT_ARRAY_ITEM,
  call_constructor: NEW_VECTOR,
  call_method: method(1) + method(0),
  call1: vectorFunction(1, "vecAt") + finish(get("result"), 2),
  call3: vectorFunction(3, "readVec", "vec") + finish(get("result"), 4),
  tail_call: TAIL_CALL,
};

/** Code that runs before an instruction's own handler, in the reference build too. */
const PROLOGUES: Partial<Record<Opcode, string>> = {
  // A thrown value that is not an Error has no location of its own, so the host is notified of every throw.
  throw: `${storePc(0)} (call $throwing ${stackSlot(1)})`,
};

const FREE_IF_COUNTED = `(if ${isCounted("freed")} (then (call ${FUNCTIONS.JS_FreeValue} ${get("owner")} ${get("freed")})))`;

/**
 * Inline replacements for calls. Keep them short: beyond 8,192 values in one function, Node 20 switches to a faster
 * register allocator, whose stack frames are five times the meter's estimate.
 */
const INLINED: Record<string, string> = {
  [`call ${FUNCTIONS.JS_FreeValue}`]: `local.set $freed local.set $owner ${FREE_IF_COUNTED}`,
  [`call ${FUNCTIONS.set_value}`]: `local.set $result local.set $slot local.set $owner
    (local.set $freed (i64.load ${get("slot")})) (i64.store ${get("slot")} ${get("result")}) ${FREE_IF_COUNTED}`,
};

/** These handlers drop the most references, and so does the code that leaves a function. */
const RELEASING: Opcode[] = ["drop", "call", "call_method", "get_field", "get_length", "put_field", "get_array_el"];

/** Inlines the whole of `JS_FreeValue` where it is called most. */
function inlineReleases(body: string[]): void {
  const call = `call ${FUNCTIONS.JS_FreeValue}`;
  const inline = `local.set $freed local.set $owner ${release("owner", "freed")}`;
  const ranges = RELEASING.map((name) => caseRange(body, indexOf(body, isDispatch), OPCODES[name] - 1));
  for (const [start, end] of [...ranges, [body.lastIndexOf(call), body.length]])
    for (let i = start; i < end; i++) if (body[i] === call) body[i] = inline;
}

/** Replacements for calls, in the reference build too. */
const REPLACED: Record<string, string> = {
  // The meter replaces this interrupt poll at each jump. QuickJS saves the program counter only before a call, so a
  // fault in a loop without calls would be reported on an earlier line. Save it here too.
  [`call ${FUNCTIONS.js_poll_interrupts}`]: `drop ${storePc(1)} ${int(0)}`,
};

export function rewriteInterpreter(module: WatModule, isOptimised: boolean): void {
  const interpreter = find(module, "JS_CallInternal");
  const { body } = interpreter;
  if (isOptimised) inlineReleases(body);
  const at = indexOf(body, isDispatch);
  // The token `br_table` is at index 0, so each opcode's case is at the index of its number.
  const cases = body[at].split(" ");
  const fastPaths = Object.entries({ ...(isOptimised && FAST_PATHS), ...PROLOGUES }).map(([name, code]) => {
    const opcode = OPCODES[name as Opcode];
    const slowPath = cases[opcode];
    cases[opcode] = `$${name}`;
    return {
      open: `block $${name}`,
      close: `end (block $slow ${code.replace("$return", cases[OPCODES.return])}) br ${slowPath}`,
    };
  });
  body.splice(at, 1, cases.join(" "), ...fastPaths.map(({ close }) => close).reverse());
  body.splice(at - INTERPRETER.indexLines, 0, ...fastPaths.map(({ open }) => open));
  const start = indexOf(body, (line) => line === `loop ${loop}`);
  interpreter.head.push(...LOCALS.map((local) => `(local ${local})`));
  const replacements = { ...(isOptimised && INLINED), ...REPLACED };
  interpreter.body = body.map((line, i) => (i > start && replacements[line]) || line);
  // The first poll is at the function's entry.
  interpreter.body[indexOf(body, (line) => line === `call ${FUNCTIONS.js_poll_interrupts}`)] = `drop ${int(0)}`;
  if (isOptimised) find(module, "JS_FreeValue").body = [release("0", "1")];
  find(module, "js_poll_interrupts").body = [int(0)];
}
