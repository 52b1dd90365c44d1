import { BLOCK, IMAGE_START, MARK, MARKS, PATCH, PATCHES, SOURCES, TO_TEMPLATE } from "../../runtime/sandbox/layout";
import { BLOCK_BITS } from "./marks";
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

const setMark = (to: number): string =>
  `(i32.store8 offset=${MARKS} (i32.shr_u ${get("block")} ${int(BLOCK_BITS)}) ${int(to)})`;

const SOURCE_WORD = `offset=${SOURCES} (i32.shr_u ${get("block")} ${int(BLOCK_BITS - 2)})`;

/** Runs `action` for each marked block up to `$end`, or slightly beyond, since it tests sixteen marks at a time. */
const forEachMarked = (action: string): string => `
  (local $block i32) (local $group i32) (local $marked i32) (local $groups i32) (local $source i32)
  (local.set $groups (i32.shr_u (i32.add ${get("end")} ${int(BLOCK - 1)}) ${int(BLOCK_BITS)}))
  (local.set $group ${int(IMAGE_START / BLOCK)})
  (loop $groups
    (local.set $marked (i8x16.bitmask (v128.load offset=${MARKS} ${get("group")})))
    (block $done (loop $next
      (br_if $done (i32.eqz ${get("marked")}))
      (local.set $block (i32.shl (i32.add ${get("group")} (i32.ctz ${get("marked")})) ${int(BLOCK_BITS)}))
      (local.set $marked (i32.and ${get("marked")} (i32.sub ${get("marked")} ${int(1)})))
      (local.set $source (i32.add ${get("block")} (i32.load ${SOURCE_WORD})))
      ${action}
      (br $next)))
    ${advance("group", 16)}
    (br_if $groups (i32.lt_u ${get("group")} ${get("groups")})))`;

const forEachPatch = (action: string): string => `
  (block $done (loop $next
    (br_if $done (i32.ge_u ${get("patch")} ${get("end")}))
    (local.set $block (i32.load ${get("patch")}))
    ${action}
    ${setMark(MARK)}
    ${advance("patch", PATCH)}
    (br $next)))`;

/**
 * The wasm functions that `Images` in runtime/sandbox/images.ts calls. A patch is a block's address followed by its
 * bytes. The functions are called between runs and are not metered. Every block that differs from the base image stays
 * marked.
 */
export const PATCH_FUNCTIONS = `
(func (export "findPatches") (param $end i32) (result i32) (local $patch i32)
  ${forEachMarked(`
    (if (v128.any_true ${DIFFERS})
      (then
        (i32.store offset=${PATCHES} ${get("patch")} ${get("block")})
        ${copyBlock(["patch", PATCHES + PATCH - BLOCK], LIVE)}
        ${advance("patch", PATCH)})
      (else ${setMark(0)}))`)}
  (i32.add ${get("patch")} ${int(PATCHES)}))

(func (export "revertMarked") (param $end i32)
  ${forEachMarked(copyBlock(LIVE, IN_BASE) + setMark(0))})

(func (export "applyPatches") (param $patch i32) (param $end i32) (local $block i32)
  ${forEachPatch(copyBlock(LIVE, IN_PATCH))})

(func (export "adoptBase") (param $patch i32) (param $end i32) (local $block i32)
  ${forEachPatch(`(i32.store ${SOURCE_WORD} (i32.add (i32.sub ${get("patch")} ${get("block")}) ${int(PATCH - BLOCK - TO_TEMPLATE)}))`)})

(func (export "dropBase") (param $patch i32) (param $end i32) (local $block i32)
  ${forEachPatch(`(i32.store ${SOURCE_WORD} ${int(0)})`)})`;
