/**
 * A write barrier: every store first marks its block as dirty, so that saving and restoring an image can skip the other
 * blocks. The barrier is also the fence around the memory that chips share, since marking a block there traps.
 */
import { BLOCK, IMAGE_START, MARK, MARKS } from "../../runtime/sandbox/layout";
import { get, int, type WatModule } from "./wat";

export const BLOCK_BITS = Math.log2(BLOCK);

/** The index of a block's mark. For an address below the image, the subtraction wraps to a very large index. */
export const blockIndex = (address: string, offset = 0): string =>
  `(i32.shr_u (i32.add ${address} ${int(offset - IMAGE_START)}) ${int(BLOCK_BITS)})`;

export const MARK_FUNCTION = `
(func $markRange (export "markRange") (param $start i32) (param $length i32) (local $block i32) (local $last i32)
  (if (i32.eqz ${get("length")}) (then (return)))
  (local.set $block ${blockIndex(get("start"))})
  (local.set $last ${blockIndex(`(i32.add ${get("start")} ${get("length")})`, -1)})
  (loop $next
    (i32.store8 offset=${MARKS} ${get("block")} ${int(MARK)})
    (br_if $next (i32.le_u (local.tee $block (i32.add ${get("block")} ${int(1)})) ${get("last")}))))`;

const LOCALS = ["$at i32", "$i32 i32", "$i64 i64", "$f32 f32", "$f64 f64", "$length i32"];

/** The meter's code is folded, so it begins with a bracket or has its store inside one. It gets no barrier. */
function withBarrier(line: string): string[] {
  if (line === "memory.copy" || line === "memory.fill") {
    const saveOperands = `local.set $length local.set $i32 local.tee $at ${get("i32")} ${get("length")}`;
    return [saveOperands, `(call $markRange ${get("at")} ${get("length")})`, line];
  }
  const [, type, offset = "0", align] = /^(\w+)\.store\d*(?: offset=(\d+))?( align=\d+)?$/.exec(line) ?? [];
  if (!type && /^[\w.]*(store|memory\.(init|grow)|atomic)/.test(line))
    throw new Error(`"${line}" writes to memory, but has no write barrier.`);
  if (!type) return [line];
  // An unaligned store may extend into the next block.
  const mark = `(i32.store${align ? 16 : 8} offset=${MARKS} align=1 ${blockIndex(get("at"), Number(offset))} ${int(-1)})`;
  return [`local.set $${type} local.tee $at local.get $${type}`, mark, line];
}

export function markWrites(module: WatModule): void {
  for (const fn of module.functions.values()) {
    const body = fn.body.flatMap(withBarrier);
    if (body.length > fn.body.length) fn.head.push(...LOCALS.map((local) => `(local ${local})`));
    fn.body = body;
  }
}
