import {
  BLOCK,
  DELTA,
  DELTAS,
  IMAGE_START,
  MARK,
  MARKS,
  PATCH,
  PATCHES,
  TO_BASELINE,
} from "../../runtime/sandbox/layout";
import { BLOCK_BITS, blockIndex } from "./marks";
import { advance, get, int } from "./wat";

const LANES = Array.from({ length: BLOCK / 16 }, (_, lane) => 16 * lane);

/** A local that holds an address, and an offset from it. */
type Address = readonly [local: string, offset: number];

const load = ([local, offset]: Address, lane = 0): string => `(v128.load offset=${offset + lane} ${get(local)})`;
const store = ([local, offset]: Address, value: string, lane = 0): string =>
  `(v128.store offset=${offset + lane} ${get(local)} ${value})`;

const copyBlock = (to: Address, from: Address): string =>
  LANES.map((lane) => store(to, load(from, lane), lane)).join("");

const LIVE: Address = ["address", 0];
const IN_BASELINE: Address = ["address", TO_BASELINE];
/** The bytes of a patch or a delta, which follow its address. */
const IN_ENTRY: Address = ["entry", 4];

const DIFFERS = LANES.map((lane) => `(v128.xor ${load(LIVE, lane)} ${load(IN_BASELINE, lane)})`).reduce(
  (a, b) => `(v128.or ${a} ${b})`,
);

const TOGGLE_IN_BASELINE = store(IN_BASELINE, `(local.tee $bytes (v128.xor ${load(IN_BASELINE)} ${load(IN_ENTRY)}))`);
const TOGGLE = TOGGLE_IN_BASELINE + store(LIVE, get("bytes"));

const setMark = (to: number): string => `(i32.store8 offset=${MARKS} ${blockIndex(get("address"))} ${int(to)})`;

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
        (local.set $address (i32.add ${int(IMAGE_START)}
          (i32.shl (i32.add ${get("group")} (i32.wrap_i64 (i64.ctz ${get("marked")}))) ${int(BLOCK_BITS)})))
        ${action}
        (br_if $next (i64.ne (i64.const 0)
          (local.tee $marked (i64.and ${get("marked")} (i64.sub ${get("marked")} (i64.const 1)))))))))
    ${advance("group", 16 * LANES.length)}
    (br_if $groups (i32.lt_u ${get("group")} ${get("groups")})))`;

const forEachEntry = (start: number, size: number, end: string, action: string): string => `
  (if (i32.lt_u (local.tee $entry ${int(start)}) ${get(end)}) (then (loop $next
    (local.set $address (i32.load ${get("entry")}))
    ${action}
    ${advance("entry", size)}
    (br_if $next (i32.lt_u ${get("entry")} ${get(end)})))))`;

const forEachPatch = (action: string): string => forEachEntry(PATCHES, PATCH, "patchesEnd", action);
const forEachDelta = (action: string): string => forEachEntry(DELTAS, DELTA, "deltasEnd", action);

const LOCALS = "(local $entry i32) (local $address i32) (local $bytes v128)";

/**
 * The wasm functions that `Images` in runtime/sandbox/images.ts calls. They are called between runs and are not metered.
 * Every block that differs from the baseline stays marked.
 *
 * `revert` undoes the patches and then the deltas. `apply` copies a base image's dense part from the baseline, and applies
 * the deltas and then the patches. `adoptBase` applies the deltas to the baseline alone.
 */
export const PATCH_FUNCTIONS = `
(func (export "findPatches") (param $end i32) (result i32) ${LOCALS} (local $differs i32)
  ${forEachMarked(`
    ;; A branch here would be unpredictable, so each block is written, and kept only if it differs.
    (local.set $differs (i32.sub ${int(0)} (v128.any_true ${DIFFERS})))
    (i32.store offset=${PATCHES} ${get("entry")} ${get("address")})
    ${copyBlock(["entry", PATCHES + 4], LIVE)}
    (local.set $entry (i32.add ${get("entry")} (i32.and ${get("differs")} ${int(PATCH)})))
    (i32.store8 offset=${MARKS} ${blockIndex(get("address"))} ${get("differs")})`)}
  (i32.add ${get("entry")} ${int(PATCHES)}))

(func (export "revert") (param $patchesEnd i32) (param $deltasEnd i32) ${LOCALS}
  ${forEachPatch(copyBlock(LIVE, IN_BASELINE) + setMark(0))}
  ${forEachDelta(TOGGLE)})

(func (export "apply") (param $patchesEnd i32) (param $deltasEnd i32) (param $dense i32) (param $length i32) ${LOCALS}
  (if ${get("length")}
    (then (memory.copy ${get("dense")} (i32.add ${get("dense")} ${int(TO_BASELINE)}) ${get("length")})))
  ${forEachDelta(TOGGLE)}
  ${forEachPatch(copyBlock(LIVE, IN_ENTRY) + setMark(MARK))})

(func (export "adoptBase") (param $deltasEnd i32) ${LOCALS}
  ${forEachDelta(TOGGLE_IN_BASELINE + setMark(MARK))})`;
