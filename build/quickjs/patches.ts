import { BLOCK, PATCH } from "../../runtime/sandbox/layout";

const LANES = Array.from({ length: BLOCK / 16 }, (_, lane) => 16 * lane);

const get = (name: string): string => `(local.get $${name})`;
const load = (address: string, offset: number): string => `(v128.load offset=${offset} ${address})`;
const advance = (name: string, by: number): string => `(local.set $${name} (i32.add ${get(name)} (i32.const ${by})))`;

const copyBlock = (to: string, toOffset: number, from: string, fromOffset: number): string =>
  LANES.map((lane) => `(v128.store offset=${toOffset + lane} ${to} ${load(from, fromOffset + lane)})`).join("\n");

const ORIGINAL = `(i32.add ${get("block")} ${get("shift")})`;

const DIFFERS = LANES.map((lane) => `(v128.xor ${load(get("block"), lane)} ${load(get("original"), lane)})`).reduce(
  (a, b) => `(v128.or ${a} ${b})`,
);

const forEachPatch = (act: string): string => `
  (block $done (loop $next
    (br_if $done (i32.ge_u ${get("patch")} ${get("end")}))
    (local.set $block (i32.load ${get("patch")}))
    ${act}
    ${advance("patch", PATCH)}
    (br $next)))`;

/**
 * The functions behind `Images` in runtime/sandbox/images.ts. A patch is a block's address and then
 * its bytes; a block's original is `shift` bytes above it. They run between visits, unmetered.
 */
export const PATCH_FUNCTIONS = `
(func (export "findPatches") (param $block i32) (param $end i32) (param $shift i32) (param $patch i32) (result i32)
  (local $original i32)
  (loop $next
    (local.set $original ${ORIGINAL})
    (if (v128.any_true ${DIFFERS}) (then
      (i32.store ${get("patch")} ${get("block")})
      ${copyBlock(get("patch"), PATCH - BLOCK, get("block"), 0)}
      ${advance("patch", PATCH)}))
    ${advance("block", BLOCK)}
    (br_if $next (i32.lt_u ${get("block")} ${get("end")})))
  ${get("patch")})

(func (export "applyPatches") (param $patch i32) (param $end i32) (local $block i32)
  ${forEachPatch(copyBlock(get("block"), 0, get("patch"), PATCH - BLOCK))})

(func (export "undoPatches") (param $patch i32) (param $end i32) (param $shift i32) (local $block i32)
  ${forEachPatch(copyBlock(get("block"), 0, ORIGINAL, 0))})`;
