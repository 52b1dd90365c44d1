import {
  BASE_PATCHES,
  BLOCK,
  IMAGE_START,
  MARK,
  MARKS,
  PATCH,
  PATCHES,
  SOURCES,
  TO_TEMPLATE,
} from "../../runtime/sandbox/layout";
import { BLOCK_BITS, blockIndex } from "./marks";
import { advance, get, int } from "./wat";

const LANES = Array.from({ length: BLOCK / 16 }, (_, lane) => 16 * lane);

/** A local that holds an address, and an offset from it. */
type Address = readonly [local: string, offset: number];

const load = ([local, offset]: Address, lane: number): string => `(v128.load offset=${offset + lane} ${get(local)})`;

const copyBlock = ([local, offset]: Address, from: Address): string =>
  LANES.map((lane) => `(v128.store offset=${offset + lane} ${get(local)} ${load(from, lane)})`).join("\n");

const LIVE: Address = ["block", 0];
const IN_BASE: Address = ["source", TO_TEMPLATE];
const IN_PATCH: Address = ["patch", PATCH - BLOCK];

const DIFFERS = LANES.map((lane) => `(v128.xor ${load(LIVE, lane)} ${load(IN_BASE, lane)})`).reduce(
  (a, b) => `(v128.or ${a} ${b})`,
);

const IN_TEMPLATE: Address = ["block", TO_TEMPLATE];

const setMark = (to: number): string => `(i32.store8 offset=${MARKS} ${blockIndex(get("block"))} ${int(to)})`;

const SOURCE_WORD = `offset=${SOURCES} (i32.shr_u ${get("block")} ${int(BLOCK_BITS - 2)})`;
const FIND_SOURCE = `(local.set $source (i32.add ${get("block")} (i32.load ${SOURCE_WORD})))`;
const SOURCE_IS_PATCH = `(i32.store ${SOURCE_WORD}
  (i32.add (i32.sub ${get("patch")} ${get("block")}) ${int(PATCH - BLOCK - TO_TEMPLATE)}))`;

const marksAt = (lane: number): string => `(v128.load offset=${MARKS + lane} ${get("group")})`;
const ANY_MARK = LANES.map(marksAt).reduce((a, b) => `(v128.or ${a} ${b})`);
const MARK_BITS = LANES.map(
  (lane) => `(i64.shl (i64.extend_i32_u (i8x16.bitmask ${marksAt(lane)})) (i64.const ${lane}))`,
).reduce((a, b) => `(i64.or ${a} ${b})`);

/** Runs `action` for each marked block up to `$end`, or slightly beyond, since it tests 64 marks at a time. */
const forEachMarked = (action: string): string => `
  (local $group i32) (local $marked i64) (local $groups i32)
  (local.set $groups ${blockIndex(get("end"), BLOCK - 1)})
  (loop $groups
    (if (i8x16.bitmask ${ANY_MARK}) (then
      (local.set $marked ${MARK_BITS})
      (loop $next
        (local.set $block (i32.add ${int(IMAGE_START)}
          (i32.shl (i32.add ${get("group")} (i32.wrap_i64 (i64.ctz ${get("marked")}))) ${int(BLOCK_BITS)})))
        ${action}
        (br_if $next (i64.ne (i64.const 0)
          (local.tee $marked (i64.and ${get("marked")} (i64.sub ${get("marked")} (i64.const 1)))))))))
    ${advance("group", 16 * LANES.length)}
    (br_if $groups (i32.lt_u ${get("group")} ${get("groups")})))`;

const forEachPatch = (start: number, end: string, action: string): string => `
  (if (i32.lt_u (local.tee $patch ${int(start)}) ${get(end)}) (then (loop $next
    (local.set $block (i32.load ${get("patch")}))
    ${action}
    ${advance("patch", PATCH)}
    (br_if $next (i32.lt_u ${get("patch")} ${get(end)})))))`;

const LOCALS = "(local $patch i32) (local $block i32) (local $source i32)";

/**
 * The wasm functions that `Images` in runtime/sandbox/images.ts calls. A patch is a block's address followed by its
 * bytes. The functions are called between runs and are not metered. Every block that differs from the base image stays
 * marked.
 *
 * `revert` undoes the patches at `PATCHES` and then those at `BASE_PATCHES`, and `apply` applies them in the other order,
 * after the base image's dense part.
 * `adoptBase` makes the patches at `BASE_PATCHES` the base image without changing the heap.
 */
export const PATCH_FUNCTIONS = `
(func (export "findPatches") (param $end i32) (result i32) ${LOCALS}
  ${forEachMarked(`
    ${FIND_SOURCE}
    (if (v128.any_true ${DIFFERS})
      (then
        (i32.store offset=${PATCHES} ${get("patch")} ${get("block")})
        ${copyBlock(["patch", PATCHES + PATCH - BLOCK], LIVE)}
        ${advance("patch", PATCH)})
      (else ${setMark(0)}))`)}
  (i32.add ${get("patch")} ${int(PATCHES)}))

(func (export "revert") (param $patchesEnd i32) (param $baseEnd i32) ${LOCALS}
  ${forEachPatch(PATCHES, "patchesEnd", FIND_SOURCE + copyBlock(LIVE, IN_BASE) + setMark(0))}
  ${forEachPatch(BASE_PATCHES, "baseEnd", `${copyBlock(LIVE, IN_TEMPLATE)} (i32.store ${SOURCE_WORD} ${int(0)})`)})

(func (export "apply") (param $patchesEnd i32) (param $baseEnd i32) (param $dense i32) (param $length i32) ${LOCALS}
  (if ${get("length")}
    (then (memory.copy ${get("dense")} (i32.add ${get("dense")} ${int(TO_TEMPLATE)}) ${get("length")})))
  ${forEachPatch(BASE_PATCHES, "baseEnd", copyBlock(LIVE, IN_PATCH) + SOURCE_IS_PATCH)}
  ${forEachPatch(PATCHES, "patchesEnd", copyBlock(LIVE, IN_PATCH) + setMark(MARK))})

(func (export "adoptBase") (param $baseEnd i32) ${LOCALS}
  ${forEachPatch(BASE_PATCHES, "baseEnd", SOURCE_IS_PATCH + setMark(MARK))})`;
