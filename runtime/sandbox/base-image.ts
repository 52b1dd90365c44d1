import { BLOCK, DELTA, DELTA_BYTES, TO_BASELINE } from "./layout";

/** The changes that loading a script makes to the template. Chips with the same script share one, and never change it. */
export interface BaseImage {
  /** A plain copy of the start of the template's free memory, where most of a script's objects are. */
  readonly dense: Uint8Array;
  /** The other changes, in ascending order of address. Applying them a second time undoes them. */
  readonly deltas: Uint8Array;
}

export const NO_BYTES = new Uint8Array(0);

export const EMPTY_BASE: BaseImage = { dense: NO_BYTES, deltas: NO_BYTES };

/** Swapping a delta takes about as long as swapping this many bytes of a plain copy. */
const DELTA_COST = 40;

const WORDS = Array.from({ length: DELTA_BYTES / 4 }, (_, i) => i);

/**
 * Makes a base image of the VM's memory. The baseline must be the template, and `blocks` are the ascending addresses at
 * which the memory differs from it. The dense part starts at `freeStart`, and has the length that makes a swap fastest.
 */
export function toBaseImage(words: Int32Array, blocks: readonly number[], freeStart: number): BaseImage {
  const difference = (address: number, word: number): number =>
    words[address / 4 + word] ^ words[(address + TO_BASELINE) / 4 + word];
  const changed: number[] = [];
  for (const block of blocks)
    for (let address = block; address < block + BLOCK; address += DELTA_BYTES)
      if (WORDS.some((word) => difference(address, word))) changed.push(address);

  let best = { saving: 0, denseEnd: freeStart };
  for (const [index, address] of changed.filter((each) => each >= freeStart).entries()) {
    const denseEnd = address + DELTA_BYTES;
    const saving = DELTA_COST * (index + 1) - (denseEnd - freeStart);
    if (saving > best.saving) best = { saving, denseEnd };
  }
  const sparse = changed.filter((address) => address < freeStart || address >= best.denseEnd);

  // The two parts are read one after the other in each swap, so they share a buffer.
  const denseLength = best.denseEnd - freeStart;
  const both = new Int32Array((denseLength + DELTA * sparse.length) / 4);
  both.set(words.subarray(freeStart / 4, best.denseEnd / 4));
  for (const [index, address] of sparse.entries())
    both.set([address, ...WORDS.map((word) => difference(address, word))], (denseLength + DELTA * index) / 4);
  return { dense: new Uint8Array(both.buffer, 0, denseLength), deltas: new Uint8Array(both.buffer, denseLength) };
}
