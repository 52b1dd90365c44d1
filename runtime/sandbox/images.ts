import { type BaseImage, EMPTY_BASE, NO_BYTES, toBaseImage } from "./base-image";
import { freeRanges } from "./heap";
import {
  BLOCK,
  BREAK,
  DELTA,
  DELTA_BYTES,
  DELTAS,
  IMAGE_START,
  IMMORTAL,
  MAX_IMAGE_BYTES,
  PATCH,
  PATCHED_END,
  PATCHES,
  TO_BASELINE,
} from "./layout";

/** A chip's heap, stored as two layers of changes to the template that all chips start from. */
export interface Image {
  base: BaseImage;
  /**
   * The patches over the base image, followed by all memory beyond `PATCHED_END`. The array may have spare capacity.
   */
  bytes: Uint8Array;
  patchBytes: number;
  /** The size of the image once loaded. */
  size: number;
}

/** See build/quickjs/patches.ts. */
export interface PatchFunctions {
  findPatches(end: number): number;
  revert(patchesEnd: number, deltasEnd: number): void;
  apply(patchesEnd: number, deltasEnd: number, denseStart: number, denseLength: number): void;
  adoptBase(deltasEnd: number): void;
  /** Marks a range as dirty, or traps if it is behind the fence. The host must call this before it writes to an image. */
  markRange(start: number, length: number): void;
}

/** The number of base images that are cached for later chips with the same script. */
const MAX_BASES = 16;

/** The length of the part of an image that is stored as a plain copy. */
const tailBytes = ({ size }: Image): number => Math.max(0, IMAGE_START + size - PATCHED_END);

export const withoutSpareBytes = (image: Image): Image => ({
  ...image,
  bytes: image.bytes.subarray(0, image.patchBytes + tailBytes(image)),
});

/**
 * Throws unless a list of patches or deltas, of `size` bytes each, is whole, ascending, and within the patched memory.
 * Returns the end of its last entry, and its word for the heap's break if it has one.
 */
function checkEntries(entries: Uint8Array, size: number): { end: number; atBreak: number | undefined } {
  if (entries.length % (4 + size) !== 0) throw new RangeError("a chip's image has an incomplete patch");
  const view = new DataView(entries.buffer, entries.byteOffset, entries.length);
  let end = IMAGE_START;
  let atBreak: number | undefined;
  for (let at = 0; at < entries.length; at += 4 + size) {
    const address = view.getUint32(at, true);
    if (address < end || address >= PATCHED_END || address % size !== 0)
      throw new RangeError("a chip's image has an address out of range");
    end = address + size;
    if (address <= BREAK && BREAK < end) atBreak = view.getUint32(at + 4 + BREAK - address, true);
  }
  return { end, atBreak };
}

/**
 * Swaps images in and out of the VM. Only the blocks that a run has written are compared, and only those that differ
 * are saved. Memory beyond the loaded image is zero, so a chip cannot read another's bytes or behave differently
 * because of which chip ran before it.
 */
export class Images {
  readonly template: Image;
  readonly #words: Int32Array;
  /**
   * Base images by script, oldest first. Any base is correct for any image, and a matching one only makes the image
   * smaller.
   */
  readonly #bases = new Map<string, BaseImage>();
  #base = EMPTY_BASE;
  /** The end of the base image's last change. A base image from another chip may reach beyond this chip's break. */
  #baseEnd = 0;
  /** The image that the VM's memory is known to equal. Its patches are at `PATCHES`, and only their blocks are marked. */
  #resident: Image | undefined;

  /** The VM's current heap becomes the template. The template has only zeros from `freeStart` on. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly wasm: PatchFunctions,
    private readonly freeStart: number,
  ) {
    this.#words = new Int32Array(bytes.buffer);
    if (this.#end > PATCHED_END) throw new Error("The template image does not fit below PATCHED_END.");
    if (this.#words.subarray(freeStart / 4, this.#end / 4).some(Boolean))
      throw new Error("The template's free memory is not zero, so swapping out a base image would not restore it.");
    bytes.copyWithin(IMAGE_START + TO_BASELINE, IMAGE_START, this.#end);
    this.template = this.save();
  }

  load(image: Image): void {
    const { bytes, wasm } = this;
    const resident = this.#resident;
    this.#resident = undefined;
    if (image === resident) return;
    const oldEnd = this.#end;
    const newEnd = Math.max(IMAGE_START + image.size, PATCHED_END);
    const { base, patchBytes } = image;
    const isNewBase = base !== this.#base;
    const oldPatchesEnd = resident ? PATCHES + resident.patchBytes : this.#findPatches();
    const denseLength = isNewBase ? Math.max(base.dense.length, this.#base.dense.length) : 0;
    wasm.revert(oldPatchesEnd, DELTAS + (isNewBase ? this.#base.deltas.length : 0));
    if (isNewBase) this.#stageBase(base);
    if (newEnd === PATCHED_END) bytes.set(image.bytes, PATCHES);
    else {
      bytes.set(image.bytes.subarray(0, patchBytes), PATCHES);
      bytes.set(image.bytes.subarray(patchBytes, patchBytes + newEnd - PATCHED_END), PATCHED_END);
    }
    wasm.apply(PATCHES + patchBytes, DELTAS + (isNewBase ? base.deltas.length : 0), this.freeStart, denseLength);
    if (oldEnd > newEnd) bytes.fill(0, newEnd, oldEnd);
  }

  /**
   * Checks an image that another process saved. Throws `RangeError` if loading it would write outside a chip's
   * memory. The contents of the heap cannot be checked.
   */
  admit(image: Image): void {
    const { base, bytes, patchBytes, size } = image;
    const denseEnd = this.freeStart + base.dense.length;
    const isSizeValid = Number.isInteger(size) && size >= this.template.size && size <= MAX_IMAGE_BYTES;
    if (
      !isSizeValid ||
      !Number.isInteger(patchBytes) ||
      patchBytes < 0 ||
      bytes.length !== patchBytes + tailBytes(image) ||
      denseEnd > PATCHED_END
    )
      throw new RangeError("a chip's image has a size out of range");
    const inBase = checkEntries(base.deltas, DELTA_BYTES);
    const inPatches = checkEntries(bytes.subarray(0, patchBytes), BLOCK);
    const breakInBase = (IMAGE_START + this.template.size) ^ (inBase.atBreak ?? 0);
    if ((inPatches.atBreak ?? breakInBase) !== IMAGE_START + size)
      throw new RangeError("a chip's image does not end at its heap's break");
    // No later load would revert such a block.
    if (inPatches.end >= Math.max(inBase.end, denseEnd, IMAGE_START + size) + BLOCK)
      throw new RangeError("a chip's image has an address out of range");
  }

  /** Saves the loaded image, reusing `image` if it is given. */
  save(image: Image = { base: EMPTY_BASE, bytes: NO_BYTES, patchBytes: 0, size: 0 }): Image {
    const patchesEnd = this.#findPatches();
    const tail = Math.max(0, this.#end - PATCHED_END);
    image.base = this.#base;
    image.patchBytes = patchesEnd - PATCHES;
    image.size = this.#end - IMAGE_START;
    const needed = image.patchBytes + tail;
    if (needed > image.bytes.length) image.bytes = new Uint8Array(needed + (needed >> 4));
    image.bytes.set(this.bytes.subarray(PATCHES, patchesEnd));
    if (tail) image.bytes.set(this.bytes.subarray(PATCHED_END, this.#end), image.patchBytes);
    this.#resident = image;
    return image;
  }

  /** Saves the heap just after a script has loaded into the template, relative to that script's base image. */
  saveAfterLoad(script: string): Image {
    this.#resetFreeMemory();
    this.#resetImmortalCounts();
    const base = this.#bases.get(script) ?? toBaseImage(this.#words, this.#changedBlocks(), this.freeStart);
    this.#bases.set(script, base);
    if (this.#bases.size > MAX_BASES) this.#bases.delete(this.#bases.keys().next().value as string);
    this.#stageBase(base);
    this.wasm.adoptBase(DELTAS + base.deltas.length);
    this.wasm.markRange(this.freeStart, base.dense.length);
    return this.save();
  }

  /**
   * Compiling leaves far more garbage than code. Free memory may contain anything, so it is reset to the template's
   * bytes.
   */
  #resetFreeMemory(): void {
    for (const [from, to] of freeRanges(this.#words, Math.min(this.#end, PATCHED_END)))
      this.bytes.copyWithin(from, from + TO_BASELINE, to + TO_BASELINE);
  }

  /** A script refers to many of the template's objects and strings. Their counts need no patches, since they never matter. */
  #resetImmortalCounts(): void {
    const words = this.#words;
    for (const block of this.#changedBlocks().filter((address) => address < this.freeStart))
      for (let at = block / 4; at < (block + BLOCK) / 4; at++)
        if (words[at + TO_BASELINE / 4] === IMMORTAL) words[at] = IMMORTAL;
  }

  /** Copies a base image behind the fence. Its dense part takes the place of the template's zeros in the baseline. */
  #stageBase(base: BaseImage): void {
    const { bytes, freeStart } = this;
    const { dense, deltas } = base;
    const [copy, oldLength] = [freeStart + TO_BASELINE, this.#base.dense.length];
    bytes.set(dense, copy);
    if (oldLength > dense.length) bytes.fill(0, copy + dense.length, copy + oldLength);
    bytes.set(deltas, DELTAS);
    const lastDeltaEnd = deltas.length && this.#words[(DELTAS + deltas.length - DELTA) / 4] + DELTA_BYTES;
    this.#base = base;
    this.#baseEnd = Math.max(lastDeltaEnd, freeStart + dense.length);
  }

  #changedBlocks(): number[] {
    const length = (this.#findPatches() - PATCHES) / PATCH;
    return Array.from({ length }, (_, index) => this.#words[(PATCHES + PATCH * index) / 4]);
  }

  /** Writes the patches from the baseline to the VM's memory at `PATCHES`, and returns their end. */
  #findPatches(): number {
    return this.wasm.findPatches(Math.min(PATCHED_END, Math.max(this.#baseEnd, this.#end)));
  }

  /** The heap's break, which never moves down. */
  get #end(): number {
    return this.#words[BREAK / 4];
  }
}
