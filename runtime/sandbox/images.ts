import { freeRanges } from "./heap";
import {
  BASE_PATCHES,
  BLOCK,
  BREAK,
  IMAGE_START,
  MAX_IMAGE_BYTES,
  PATCH,
  PATCHED_END,
  PATCHES,
  TO_TEMPLATE,
} from "./layout";

/** A chip's heap, stored as two layers of patches over the template that all chips start from. */
export interface Image {
  /** The base image: the patches from loading the script. Chips with the same script share this immutable array. */
  base: Uint8Array;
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
  revertMarked(end: number): void;
  applyPatches(start: number, end: number): void;
  adoptBase(start: number, end: number): void;
  dropBase(start: number, end: number): void;
}

const NO_BYTES = new Uint8Array(0);

/** The number of base images that are cached for later chips with the same script. */
const MAX_BASES = 16;

/** The length of the part of an image that is stored as a plain copy. */
const tailBytes = ({ size }: Image): number => Math.max(0, IMAGE_START + size - PATCHED_END);

export const withoutSpareBytes = (image: Image): Image => ({
  ...image,
  bytes: image.bytes.subarray(0, image.patchBytes + tailBytes(image)),
});

/**
 * Throws unless the patches are whole, ascending, and within the patched memory. Returns the end of the last block, and
 * the heap's break if a patch sets it.
 */
function checkPatches(patches: Uint8Array): { end: number; heapBreak: number | undefined } {
  if (patches.length % PATCH !== 0) throw new RangeError("a chip's image has an incomplete patch");
  const view = new DataView(patches.buffer, patches.byteOffset, patches.length);
  let end = IMAGE_START;
  let heapBreak: number | undefined;
  for (let at = 0; at < patches.length; at += PATCH) {
    const address = view.getUint32(at, true);
    if (address < end || address >= PATCHED_END || address % BLOCK !== 0)
      throw new RangeError("a chip's image has an address out of range");
    if (address === IMAGE_START) heapBreak = view.getUint32(at + PATCH - BLOCK + BREAK - IMAGE_START, true);
    end = address + BLOCK;
  }
  return { end, heapBreak };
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
  readonly #bases = new Map<string, Uint8Array>();
  #base: Uint8Array = NO_BYTES;
  /** The highest address at which any image has had a patch. */
  #highest = 0;
  /** The image that the VM's memory is known to equal. */
  #resident: Image | undefined;

  /** The VM's current heap becomes the template. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly wasm: PatchFunctions,
  ) {
    this.#words = new Int32Array(bytes.buffer);
    if (this.#end > PATCHED_END) throw new Error("The template image does not fit below PATCHED_END.");
    bytes.copyWithin(IMAGE_START + TO_TEMPLATE, IMAGE_START, this.#end);
    this.template = this.save();
  }

  load(image: Image): void {
    const { bytes, wasm } = this;
    const resident = this.#resident;
    this.#resident = undefined;
    if (image === resident) return;
    const oldEnd = this.#end;
    const newEnd = Math.max(IMAGE_START + image.size, PATCHED_END);
    // The image may come from another sandbox, such as the debugger's.
    this.#highest = Math.max(this.#highest, IMAGE_START + image.size);
    this.#useBase(image.base);
    wasm.revertMarked(this.#scanEnd);
    if (newEnd === PATCHED_END) bytes.set(image.bytes, PATCHES);
    else {
      bytes.set(image.bytes.subarray(0, image.patchBytes), PATCHES);
      bytes.set(image.bytes.subarray(image.patchBytes, image.patchBytes + newEnd - PATCHED_END), PATCHED_END);
    }
    wasm.applyPatches(PATCHES, PATCHES + image.patchBytes);
    if (oldEnd > newEnd) bytes.fill(0, newEnd, oldEnd);
  }

  /**
   * Prepares for an image that another process saved. Throws `RangeError` if loading it would write outside a chip's
   * memory. The contents of the heap cannot be checked.
   */
  admit(image: Image): void {
    const { base, bytes, patchBytes, size } = image;
    const isSizeValid = Number.isInteger(size) && size >= this.template.size && size <= MAX_IMAGE_BYTES;
    if (
      !isSizeValid ||
      !Number.isInteger(patchBytes) ||
      patchBytes < 0 ||
      bytes.length !== patchBytes + tailBytes(image)
    )
      throw new RangeError("a chip's image has a size out of range");
    const [inBase, inPatches] = [checkPatches(base), checkPatches(bytes.subarray(0, patchBytes))];
    if ((inPatches.heapBreak ?? inBase.heapBreak ?? IMAGE_START + this.template.size) !== IMAGE_START + size)
      throw new RangeError("a chip's image does not end at its heap's break");
    // `load` reverts blocks only up to this address.
    this.#highest = Math.max(this.#highest, inPatches.end);
  }

  /** Saves the loaded image, reusing `image` if it is given. */
  save(image: Image = { base: NO_BYTES, bytes: NO_BYTES, patchBytes: 0, size: 0 }): Image {
    const patchesEnd = this.wasm.findPatches(this.#scanEnd);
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

  /** Saves the heap just after a script has loaded, relative to that script's base image. */
  saveAfterLoad(script: string): Image {
    this.#resetFreeMemory();
    const base = this.#bases.get(script) ?? this.bytes.slice(PATCHES, this.wasm.findPatches(this.#scanEnd));
    this.#bases.set(script, base);
    if (this.#bases.size > MAX_BASES) this.#bases.delete(this.#bases.keys().next().value as string);
    this.#useBase(base);
    return this.save();
  }

  /**
   * Compiling leaves far more garbage than code. Free memory may contain anything, so it is reset to the template's
   * bytes.
   */
  #resetFreeMemory(): void {
    for (const [from, to] of freeRanges(this.#words, Math.min(this.#end, PATCHED_END)))
      this.bytes.copyWithin(from, from + TO_TEMPLATE, to + TO_TEMPLATE);
  }

  /** Switches the base image. This marks the blocks of both the old and the new base, and does not change the heap. */
  #useBase(base: Uint8Array): void {
    if (base === this.#base) return;
    this.wasm.dropBase(BASE_PATCHES, BASE_PATCHES + this.#base.length);
    this.bytes.set(base, BASE_PATCHES);
    this.wasm.adoptBase(BASE_PATCHES, BASE_PATCHES + base.length);
    this.#base = base;
    if (base.length === 0) return;
    const lastBlock = this.#words[(BASE_PATCHES + base.length - PATCH) / 4];
    this.#highest = Math.max(this.#highest, lastBlock + BLOCK);
  }

  get #scanEnd(): number {
    this.#highest = Math.min(PATCHED_END, Math.max(this.#highest, this.#end));
    return this.#highest;
  }

  /** The heap's break, which never moves down. */
  get #end(): number {
    return this.#words[BREAK / 4];
  }
}
