/**
 * A write barrier: every store marks its block as dirty, so that saving and restoring an image can skip the other
 * blocks.
 */
import { BLOCK, MARK, MARKS } from "../../runtime/sandbox/layout";
import { get, int, type WatModule } from "./wat";

export const BLOCK_BITS = Math.log2(BLOCK);

const blockOf = (address: string): string => `(i32.shr_u ${address} ${int(BLOCK_BITS)})`;

export const MARK_FUNCTION = `
(func $markRange (export "markRange") (param $start i32) (param $length i32) (local $block i32) (local $last i32)
  (local.set $block ${blockOf(get("start"))})
  (local.set $last ${blockOf(`(i32.add ${get("start")} ${get("length")})`)})
  (loop $next
    (i32.store8 offset=${MARKS} ${get("block")} ${int(MARK)})
    (br_if $next (i32.le_u (local.tee $block (i32.add ${get("block")} ${int(1)})) ${get("last")}))))`;

const LOCALS = ["$at i32", "$i32 i32", "$i64 i64", "$f32 f32", "$f64 f64", "$length i32"];

function withBarrier(line: string): string[] {
  if (line === "memory.copy" || line === "memory.fill") {
    const saveOperands = `local.set $length local.set $i32 local.tee $at ${get("i32")} ${get("length")}`;
    return [saveOperands, line, `(call $markRange ${get("at")} ${get("length")})`];
  }
  const [, type, offset = "0", align] = /^(\w+)\.store\d*(?: offset=(\d+))?( align=\d+)?$/.exec(line) ?? [];
  if (!type && /store|memory\.(init|grow)|atomic/.test(line))
    throw new Error(`"${line}" writes to memory, but has no write barrier.`);
  if (!type) return [line];
  const block = blockOf(offset === "0" ? get("at") : `(i32.add ${get("at")} ${int(Number(offset))})`);
  // An unaligned store may extend into the next block.
  const mark = `(i32.store${align ? 16 : 8} offset=${MARKS} align=1 ${block} ${int(-1)})`;
  return [`local.set $${type} local.tee $at local.get $${type}`, line, mark];
}

export function markWrites(module: WatModule): void {
  for (const fn of module.functions.values()) {
    const body = fn.body.flatMap(withBarrier);
    if (body.length > fn.body.length) fn.head.push(...LOCALS.map((local) => `(local ${local})`));
    fn.body = body;
  }
}
