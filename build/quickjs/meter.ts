import { FUEL, RED_ZONE, STACK_FLOOR, STACK_TOP } from "../../runtime/sandbox/layout";
import { calleesOf, get, int, type WatFunction, type WatModule } from "./wat";

/**
 * The globals that metering adds to the module, and the function that resets them for a run. The host reads `depth` after
 * a trap, to find which limit was hit. The last run's stack is zeroed, so that no run can read another's.
 */
export const METER_FIELDS = `
(global $depth (export "depth") (mut i32) (i32.const 0))
(global $stackFloor (export "stackFloor") (mut i32) ${int(STACK_FLOOR)})
(global $stackLowest (export "stackLowest") (mut i32) ${int(STACK_TOP)})
(global $bulkLength (mut i32) (i32.const 0))
(export "stackPointer" (global $global$0))
(func (export "resetLimits") (param $depth i32) (param $heapLimit i32) (local $used i32)
  (local.set $used (i32.sub (global.get $stackLowest) ${int(RED_ZONE)}))
  (memory.fill ${get("used")} ${int(0)} (i32.sub ${int(STACK_TOP)} ${get("used")}))
  (global.set $stackLowest ${int(STACK_TOP)})
  (global.set $global$0 ${int(STACK_TOP)})
  (global.set $stackFloor ${int(STACK_FLOOR)})
  (global.set $depth ${get("depth")})
  (global.set $heapLimit ${get("heapLimit")}))`;

export const FUEL_LEFT = `(i32.load offset=${FUEL} ${int(0)})`;

const add = (global: string, amount: number): string =>
  `(global.set ${global} (i32.add (global.get ${global}) (i32.const ${amount})))`;
const trapBelowZero = (value: string): string => `(if (i32.lt_s ${value} (i32.const 0)) (then unreachable))`;

/** `amount` is an expression. */
const charge = (amount: string): string => `(i32.store offset=${FUEL} ${int(0)} (i32.sub ${FUEL_LEFT} ${amount}))`;

const CHARGE = charge(int(1));
const CHECK = trapBelowZero(FUEL_LEFT);

/** The same as `CHARGE` and `CHECK`, without reading back the word that has just been stored. */
const CHARGE_AND_CHECK = `(i32.store offset=${FUEL} ${int(0)} (local.tee $fuel (i32.sub ${FUEL_LEFT} ${int(1)})))
  ${trapBelowZero(get("fuel"))}`;

/** A bulk copy or fill costs one unit of fuel per 16 bytes. The length is the operand on top of the stack. */
const CHARGE_BULK = `global.set $bulkLength global.get $bulkLength
  ${charge("(i32.shr_u (global.get $bulkLength) (i32.const 4))")}`;

/** Records the lowest address of the C stack, so that the used part can be zeroed, and traps at the stack's floor. */
const GUARD_STACK = `(if (i32.lt_s (global.get $global$0) (global.get $stackLowest)) (then
  (if (i32.lt_s (global.get $global$0) (global.get $stackFloor))
    (then (global.set $depth (i32.const -1)) unreachable))
  (global.set $stackLowest (global.get $global$0))))`;

/** The functions that cannot recurse: they make no indirect calls, and none of their callees can recurse. */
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

/** An estimate of a call's use of the host's stack, where each parameter and local has a slot. */
const frameBytes = ({ head }: WatFunction): number => 80 + 10 * (head.join().match(/\((param|local) /g)?.length ?? 0);

function meterFunction(fn: WatFunction, recursive: boolean, mayTrap: boolean): string[] {
  const check = mayTrap ? [CHECK] : [];
  const body = fn.body.flatMap((line) => {
    if (line.startsWith("loop")) return [line, mayTrap ? CHARGE_AND_CHECK : CHARGE];
    if (line === "memory.copy" || line === "memory.fill") return [CHARGE_BULK, ...check, line];
    if (line === "global.set $global$0") return [line, GUARD_STACK];
    return line === "return" && recursive ? ["br $leave"] : [line];
  });
  if (!recursive) return [CHARGE, ...body];
  const result = /\(result \w+\)/.exec(fn.head[0])?.[0] ?? "";
  const enter = [CHARGE_AND_CHECK, add("$depth", -frameBytes(fn)), trapBelowZero("(global.get $depth)")];
  return [...enter, `block $leave ${result}`, ...body, "end", add("$depth", frameBytes(fn))];
}

/**
 * Charges fuel at every function entry, loop iteration and bulk copy, and traps when it runs out. An endless run must
 * loop or recurse, so only loops and recursive functions need to check. Recursive functions also sum their stack frame
 * sizes, so that the limit is never the host's own stack, whose size differs between JavaScript engines.
 *
 * The allocator is charged but never traps. Its loops are short, and the heap must be consistent after a trap so that
 * the script's line can be read from it.
 */
export function meter(module: WatModule, allocator: readonly string[]): void {
  const bounded = neverRecursive(module);
  const neverTrapping = reachableFrom(module, allocator);
  for (const fn of module.functions.values()) {
    fn.body = meterFunction(fn, !bounded.has(fn.name), !neverTrapping.has(fn.name));
    fn.head.push("(local $fuel i32)");
  }
}
