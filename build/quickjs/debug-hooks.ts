/**
 * The hooks of the debug build. They are added after metering and write no memory, so a script uses the same fuel, stack
 * and heap in both builds. `isIndexing` is the exception, and is set only for a compilation that is thrown away.
 */
import { BYTECODE, FRAME, FUNCTION_OBJECT, PARSER, TOKEN_KINDS } from "../../runtime/debug/heap-layout";
import { RUNTIME } from "../../runtime/sandbox/layout";
import { FUEL_LEFT } from "./meter";
import { isDispatch } from "./patterns";
import { FUNCTIONS, find, INTERPRETER } from "./symbols";
import { addImports, get, indexOf, int, type WatModule } from "./wat";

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
    (then (call $instruction ${get("frame")} ${get("bytecode")} ${get("pc")} ${FUEL_LEFT}))))`;

const whileIndexing = (code: string): string => `(if (global.get $isIndexing) (then ${code}))`;

function traceDispatch(module: WatModule): void {
  const { body } = find(module, "JS_CallInternal");
  const at = indexOf(body, isDispatch) - INTERPRETER.indexLines;
  if (!body[at].startsWith("local.get") || body[at + 1] !== "i32.load8_u")
    throw new Error("The interpreter's dispatch does not begin by loading the opcode.");
  body.splice(at, 0, `(if (global.get $tracedRuntime) (then (call $trace (${body[at]}))))`);
}

/** QuickJS records no position for a declaration or for these statements, so `let n = 0` would not be a line with code. */
function addPositions(module: WatModule): void {
  const ofParser = (offset: number): string => `(i32.load offset=${offset} ${get("0")})`;
  const atToken = `(call ${FUNCTIONS.emit_source_pos} ${get("0")} ${ofParser(PARSER.token)})`;
  const atStatements = Object.values(TOKEN_KINDS).map(
    (kind) => `(if (i32.eq ${ofParser(PARSER.tokenKind)} ${int(kind)}) (then ${atToken}))`,
  );
  // A line table omits a position that equals its function's, as that of a module's first statement may.
  const avoidStart = `(local.set $1 (i32.add ${get("1")} (i32.eq ${get("1")} ${ofParser(PARSER.start)})))`;
  const report = `(call $sourcePosition ${get("0")} ${get("1")})`;
  find(module, "emit_source_pos").body.unshift(whileIndexing(avoidStart + report));
  find(module, "js_parse_var").body.unshift(whileIndexing(atToken));
  find(module, "js_parse_statement_or_decl").body.unshift(whileIndexing(atStatements.join("")));
}

/** Applies the hooks, and returns the fields that they add to the module. */
export function addDebugHooks(module: WatModule): string {
  addImports(module, IMPORTS);
  traceDispatch(module);
  addPositions(module);
  return FIELDS;
}
