/** Hooks for QuickJS's memory allocation and its reports of promise rejections, and an entry for the host. */
import { UNDEFINED_TAG } from "../../runtime/debug/heap-layout";
import { TAG } from "../../runtime/sandbox/layout";
import { FUNCTIONS, find } from "./symbols";
import { hasTag, tagged } from "./values";
import { addImports, get, indexOf, int, type WatModule } from "./wat";

export const ALLOCATOR = [FUNCTIONS.js_def_malloc, FUNCTIONS.js_def_free, FUNCTIONS.js_def_realloc];

const IMPORTS = [
  '(import "host" "throwing" (func $throwing (param i32)))',
  '(import "host" "rejection" (func $rejection (param i32 i64 i64 i32 i32)))',
];

/**
 * Makes the heap end at the `heapLimit` global instead of the end of memory, so that each chip can have its own limit.
 */
function capHeap(module: WatModule): void {
  const { body } = find(module, "sbrk");
  const size = indexOf(body, (line) => line === "memory.size");
  body.splice(size, 3, "global.get $heapLimit");
}

/**
 * The stock binary counts every allocation as 8 bytes, so reference cycles with large buffers would fill the heap
 * without triggering a collection. This hook counts each allocation's real size, which is stored just before it.
 */
function countRealSizes(module: WatModule): void {
  const count = (operation: string, block: string): string =>
    `(i32.store offset=4 (local.get $0) (i32.${operation} (i32.load offset=4 (local.get $0))
       (i32.and (i32.load (i32.sub (local.get ${block}) (i32.const 4))) (i32.const -8))))`;
  find(module, "js_def_malloc").body = [
    "local.get $1",
    `call ${FUNCTIONS.malloc}`,
    `local.tee $2 if ${count("add", "$2")} end local.get $2`,
  ];
  find(module, "js_def_free").body = [
    `local.get $1 if ${count("sub", "$1")} local.get $1`,
    `call ${FUNCTIONS.free}`,
    "end",
  ];
  find(module, "js_def_realloc").body = [
    "local.get $2 i32.eqz if local.get $0 local.get $1",
    `call ${FUNCTIONS.js_def_free}`,
    "i32.const 0 return end",
    `local.get $1 if ${count("sub", "$1")} end local.get $1 local.get $2`,
    `call ${FUNCTIONS.realloc}`,
    `local.tee $2 if local.get $2 local.set $1 end local.get $1 if ${count("add", "$1")} end local.get $2`,
  ];
}

/** Makes the host's `rejection` callable through a C function pointer, and returns that pointer. */
function addRejectionTracker(module: WatModule): number {
  const table = indexOf(module.fields, (line) => line.startsWith("(table "));
  const pointer = Number(module.fields[table].split(" ")[2]);
  module.fields[table] = `(table $0 ${pointer + 1} funcref)`;
  module.fields.push(`(elem (i32.const ${pointer}) $rejection)`);
  return pointer;
}

const UNDEFINED = tagged(UNDEFINED_TAG);

/**
 * Calls a function that takes and returns nothing, and returns whether it threw. If so, the result is at `$thrown`.
 * `QTS_Call` would allocate the result in each run, and so change the allocator's blocks.
 */
const CALL_PROCEDURE = `
(func $callProcedure (export "callProcedure") (param $context i32) (param $function i32) (param $thrown i32) (result i32)
  (local $result i64)
  (local.set $result (call ${FUNCTIONS.JS_CallInternal}
    ${get("context")} (i64.load ${get("function")}) ${UNDEFINED} ${UNDEFINED} ${int(0)} ${int(0)} ${int(0)}))
  (if (i32.eqz ${hasTag("result", TAG.exception)}) (then (return ${int(0)})))
  (i64.store ${get("thrown")} ${get("result")})
  ${int(1)})`;

/** Applies the hooks, and returns the fields that they add to the module. */
export function addHooks(module: WatModule): string {
  addImports(module, IMPORTS);
  capHeap(module);
  countRealSizes(module);
  return `(global $heapLimit (export "heapLimit") (mut i32) (i32.const 0))
    (global (export "rejectionTracker") i32 (i32.const ${addRejectionTracker(module)}))
    ${CALL_PROCEDURE}`;
}
