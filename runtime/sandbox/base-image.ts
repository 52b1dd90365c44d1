import { BLOCK, PATCH } from "./layout";

/** The changes that loading a script makes to the template. Chips with the same script share one, and never change it. */
export interface BaseImage {
  /** A plain copy of the start of the template's free memory, where most of a script's objects are. */
  readonly dense: Uint8Array;
  /** The other blocks that differ from the template. */
  readonly patches: Uint8Array;
}

export const NO_BYTES = new Uint8Array(0);

export const EMPTY_BASE: BaseImage = { dense: NO_BYTES, patches: NO_BYTES };

/** Swapping a patch takes about as long as swapping this many blocks of a plain copy. */
const PATCH_COST = 2;

/**
 * Divides the patches that turn the template into `memory`. The dense part starts at `freeStart`, and has the length that
 * makes a swap fastest.
 */
export function toBaseImage(patches: Uint8Array, memory: Uint8Array, freeStart: number): BaseImage {
  const view = new DataView(patches.buffer, patches.byteOffset, patches.length);
  let first = 0;
  while (first < patches.length && view.getUint32(first, true) < freeStart) first += PATCH;
  let best = { saving: 0, denseEnd: freeStart, rest: first };
  for (let at = first; at < patches.length; at += PATCH) {
    const [denseEnd, rest] = [view.getUint32(at, true) + BLOCK, at + PATCH];
    const saving = (PATCH_COST * (rest - first)) / PATCH - (denseEnd - freeStart) / BLOCK;
    if (saving > best.saving) best = { saving, denseEnd, rest };
  }
  const denseLength = best.denseEnd - freeStart;
  // The two parts are read one after the other in each swap, so they share a buffer.
  const bytes = new Uint8Array(denseLength + first + patches.length - best.rest);
  bytes.set(memory.subarray(freeStart, best.denseEnd));
  bytes.set(patches.subarray(0, first), denseLength);
  bytes.set(patches.subarray(best.rest), denseLength + first);
  return { dense: bytes.subarray(0, denseLength), patches: bytes.subarray(denseLength) };
}
