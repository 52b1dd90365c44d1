/**
 * Changes to particular functions of the pinned QuickJS binary. Its symbols are stripped, so the
 * numbers below hold for that one file only; `binary.ts` refuses any other. docs/architecture.md
 * says how to find them again after an upgrade.
 */
import { endOf, type WatFunction, type WatModule } from "./wat";

const FUNCTIONS = {
  JS_CallInternal: "$202",
  js_def_malloc: "$480",
  js_def_free: "$1041",
  js_def_realloc: "$1040",
  malloc: "$131",
  free: "$123",
  realloc: "$756",
  sbrk: "$267",
};

/** JS_CallInternal's dispatch loop, and its locals there. */
const INTERPRETER = {
  loop: "loop $label4",
  pc: "$21",
  frame: "$25",
  stackTop: "$19",
  curPcOffset: 28,
  throwOpcode: 48,
};

export const ALLOCATOR = [FUNCTIONS.js_def_malloc, FUNCTIONS.js_def_free, FUNCTIONS.js_def_realloc];

const IMPORTS = [
  '(import "host" "throwing" (func $throwing (param i32)))',
  '(import "host" "rejection" (func $rejection (param i32 i64 i64 i32 i32)))',
];

function find(module: WatModule, name: keyof typeof FUNCTIONS): WatFunction {
  return module.functions.get(FUNCTIONS[name]) as WatFunction;
}

function indexOf(lines: readonly string[], matches: (line: string) => boolean): number {
  const index = lines.findIndex(matches);
  if (index < 0) throw new Error(`The QuickJS binary has no line for which ${matches}`);
  return index;
}

/** The heap ends at the `heapLimit` global, not at the end of memory, which gives each chip its own cap. */
function capHeap(module: WatModule): void {
  const { body } = find(module, "sbrk");
  const size = indexOf(body, (line) => line === "memory.size");
  body.splice(size, 3, "global.get $heapLimit");
}

/**
 * This build counts every block as 8 bytes, so cycles that hold large buffers would fill the heap
 * without ever starting a collection. Count each block's real size, which is stored just before it.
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

/**
 * QuickJS notes its place only before a call, so a loop without one would be blamed on an earlier
 * line; note it at every instruction. And a thrown value that is no Error has no line at all; show
 * each one to the host as it is thrown.
 */
function trackPlace(module: WatModule): void {
  const { body } = find(module, "JS_CallInternal");
  const { loop, pc, frame, stackTop, curPcOffset, throwOpcode } = INTERPRETER;
  const cases = body[indexOf(body, (line) => line.startsWith("br_table") && line.split(" ").length > 200)].split(" ");
  const throwCase = endOf(body, cases[throwOpcode]) + 1;
  body.splice(throwCase, 0, `(call $throwing (i32.sub (local.get ${stackTop}) (i32.const 8)))`);
  const notePlace = `(i32.store offset=${curPcOffset} (local.get ${frame}) (i32.add (local.get ${pc}) (i32.const 1)))`;
  body.splice(indexOf(body, (line) => line === loop) + 1, 0, notePlace);
}

/** Makes the host's `rejection` callable through a C function pointer, and returns that pointer. */
function addRejectionTracker(module: WatModule): number {
  const table = indexOf(module.fields, (line) => line.startsWith("(table "));
  const pointer = Number(module.fields[table].split(" ")[2]);
  module.fields[table] = `(table $0 ${pointer + 1} funcref)`;
  module.fields.push(`(elem (i32.const ${pointer}) $rejection)`);
  return pointer;
}

/** Applies the hooks, and returns the fields that they add to the module. */
export function addHooks(module: WatModule): string {
  module.fields.splice(
    indexOf(module.fields, (line) => line.startsWith("(import ")),
    0,
    ...IMPORTS,
  );
  capHeap(module);
  countRealSizes(module);
  trackPlace(module);
  return `(global $heapLimit (export "heapLimit") (mut i32) (i32.const 0))
    (global (export "rejectionTracker") i32 (i32.const ${addRejectionTracker(module)}))`;
}
