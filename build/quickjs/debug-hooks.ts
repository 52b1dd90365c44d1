/**
 * The hooks of the debug build. They are added after metering and write no memory, so a script uses the same fuel, stack
 * and heap in both builds. `isIndexing` is the exception, and is set only for a compilation that is thrown away.
 */
import { BYTECODE, FRAME, FUNCTION_OBJECT, PARSER } from "../../runtime/debug/heap-layout";
import { RUNTIME } from "../../runtime/sandbox/layout";
import { FUNCTIONS, find, INTERPRETER } from "./symbols";
import { get, indexOf, int, type WatModule } from "./wat";

const IMPORTS = [
  '(import "debug" "instruction" (func $instruction (param i32 i32 i32 i32)))',
  '(import "debug" "sourcePosition" (func $sourcePosition (param i32 i32)))',
];

/** `tracedRuntime` is the address of the `JSRuntime`, or 0 for no tracing. The script API has no line tables, and is skipped. */
const FIELDS = `
(global $tracedRuntime (export "tracedRuntime") (mut i32) (i32.const 0))
(global $isIndexing (export "isIndexing") (mut i32) (i32.const 0))
(func $trace (param $pc i32) (local $frame i32) (local $bytecode i32)
  (local.set $frame (i32.load offset=${RUNTIME.currentFrame} (global.get $tracedRuntime)))
  (local.set $bytecode (i32.load offset=${FUNCTION_OBJECT.bytecode} (i32.load offset=${FRAME.function} ${get("frame")})))
  (if (i32.and (i32.load8_u offset=${BYTECODE.flags} ${get("bytecode")}) ${int(BYTECODE.hasLineTable)})
    (then (call $instruction ${get("frame")} ${get("bytecode")} ${get("pc")} (global.get $fuel)))))`;

const whileIndexing = (code: string): string => `(if (global.get $isIndexing) (then ${code}))`;

function traceDispatch(module: WatModule): void {
  const { body } = find(module, "JS_CallInternal");
  const at =
    indexOf(body, (line) => line.startsWith("br_table") && line.split(" ").length > 200) - INTERPRETER.indexLines;
  if (!body[at].startsWith("local.get") || body[at + 1] !== "i32.load8_u")
    throw new Error("The interpreter's dispatch does not begin by loading the opcode.");
  body.splice(at, 0, `(if (global.get $tracedRuntime) (then (call $trace (${body[at]}))))`);
}

/** Applies the hooks, and returns the fields that they add to the module. */
export function addDebugHooks(module: WatModule): string {
  module.fields.splice(
    indexOf(module.fields, (line) => line.startsWith("(import ")),
    0,
    ...IMPORTS,
  );
  traceDispatch(module);
  find(module, "emit_source_pos").body.unshift(whileIndexing(`(call $sourcePosition ${get("0")} ${get("1")})`));
  // QuickJS records no position for a declaration, so `let n = 0` would not be a line with code.
  const token = `(i32.load offset=${PARSER.token} ${get("0")})`;
  find(module, "js_parse_var").body.unshift(whileIndexing(`(call ${FUNCTIONS.emit_source_pos} ${get("0")} ${token})`));
  return FIELDS;
}
