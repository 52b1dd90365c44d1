import { calleesOf, type WatFunction, type WatModule } from "./wat";

/**
 * What metering adds to the module. The host sets the first four before each entry, and reads
 * them after a trap to learn which limit was hit.
 */
export const METER_FIELDS = `
(global $fuel (export "fuel") (mut i32) (i32.const 1000))
(global $depth (export "depth") (mut i32) (i32.const 0))
(global $stackFloor (export "stackFloor") (mut i32) (i32.const 0))
(global $stackLowest (export "stackLowest") (mut i32) (i32.const 0))
(global $bulkLength (mut i32) (i32.const 0))
(export "stackPointer" (global $global$0))`;

const add = (global: string, amount: number): string =>
  `(global.set ${global} (i32.add (global.get ${global}) (i32.const ${amount})))`;
const trapBelowZero = (global: string): string =>
  `(if (i32.lt_s (global.get ${global}) (i32.const 0)) (then unreachable))`;

const CHARGE = add("$fuel", -1);
const CHECK = trapBelowZero("$fuel");

/** Copying or filling costs one unit for 16 bytes. The length is the operand on top of the stack. */
const CHARGE_BULK = `global.set $bulkLength global.get $bulkLength
  (global.set $fuel (i32.sub (global.get $fuel) (i32.shr_u (global.get $bulkLength) (i32.const 4))))`;

/** Notes how far down the C stack has been used, so that it can be wiped, and traps at its floor. */
const GUARD_STACK = `(if (i32.lt_s (global.get $global$0) (global.get $stackLowest)) (then
  (if (i32.lt_s (global.get $global$0) (global.get $stackFloor))
    (then (global.set $depth (i32.const -1)) unreachable))
  (global.set $stackLowest (global.get $global$0))))`;

/** The functions that cannot be part of a recursion: all that they call is known, and is such a function too. */
function neverRecursive({ functions }: WatModule): Set<string> {
  const found = new Set<string>();
  const direct = [...functions.values()].filter((fn) => !fn.body.some((line) => line.startsWith("call_indirect")));
  const callees = new Map(direct.map((fn) => [fn.name, calleesOf(fn)]));
  for (let size = -1; size !== found.size; ) {
    size = found.size;
    for (const [name, called] of callees) {
      if (called.every((callee) => found.has(callee) || !functions.has(callee))) found.add(name);
    }
  }
  return found;
}

function reachableFrom({ functions }: WatModule, roots: readonly string[]): Set<string> {
  const found = new Set(roots);
  for (const name of found) {
    const fn = functions.get(name);
    for (const callee of fn ? calleesOf(fn) : []) found.add(callee);
  }
  return found;
}

/** About what a call takes of the host's own stack, where each parameter and local has a slot. */
const frameBytes = ({ head }: WatFunction): number => 80 + 10 * (head.join().match(/\((param|local) /g)?.length ?? 0);

function meterFunction(fn: WatFunction, recursive: boolean, mayTrap: boolean): string[] {
  const check = mayTrap ? [CHECK] : [];
  const body = fn.body.flatMap((line) => {
    if (line.startsWith("loop")) return [line, CHARGE, ...check];
    if (line === "memory.copy" || line === "memory.fill") return [CHARGE_BULK, ...check, line];
    if (line === "global.set $global$0") return [line, GUARD_STACK];
    return line === "return" && recursive ? ["br $leave"] : [line];
  });
  if (!recursive) return [CHARGE, ...body];
  const result = /\(result \w+\)/.exec(fn.head[0])?.[0] ?? "";
  const enter = [CHARGE, CHECK, add("$depth", -frameBytes(fn)), trapBelowZero("$depth")];
  return [...enter, `block $leave ${result}`, ...body, "end", add("$depth", frameBytes(fn))];
}

/**
 * Charges fuel at every function entry, loop turn and bulk copy, and traps when it runs out. Any
 * endless run must loop or recurse, so only those places need to check. Recursion also adds up
 * its frames, so that the host's own stack, whose size differs between engines, is never the limit.
 *
 * The allocator is charged but never stopped: its loops are short, and the heap must be whole
 * after a trap for the script's line to be read from it.
 */
export function meter(module: WatModule, allocator: readonly string[]): void {
  const bounded = neverRecursive(module);
  const unstoppable = reachableFrom(module, allocator);
  for (const fn of module.functions.values()) {
    fn.body = meterFunction(fn, !bounded.has(fn.name), !unstoppable.has(fn.name));
  }
}
