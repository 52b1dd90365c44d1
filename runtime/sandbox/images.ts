import { BLOCK, BREAK, IMAGE_START, ORIGINAL_START, PATCHES_START } from "./layout";

/** A chip's whole state, as its difference from the template that all chips start from. */
export interface Image {
  /** The blocks that differ from the template's, then all that lies beyond the template's end. It may have room to spare. */
  bytes: Uint8Array;
  patchBytes: number;
  /** The size of the image once loaded. */
  size: number;
}

export interface PatchFunctions {
  findPatches(start: number, end: number, shift: number, into: number): number;
  applyPatches(start: number, end: number): void;
  undoPatches(start: number, end: number, shift: number): void;
}

const SHIFT = ORIGINAL_START - IMAGE_START;

/**
 * Swaps images in and out of the machine. Most of a chip is the script API, which it leaves as it
 * is, so only the blocks that differ are kept and copied. Memory beyond the loaded image is zero,
 * so no chip can find another's bytes, nor behave differently for having followed one.
 */
export class Images {
  readonly template: Image;
  readonly #words: Int32Array;
  readonly #templateEnd: number;
  /** The image that memory is known to equal. Its patches are then still at `PATCHES_START`. */
  #resident: Image | undefined;

  /** What the machine holds now becomes the template. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly wasm: PatchFunctions,
  ) {
    this.#words = new Int32Array(bytes.buffer);
    this.#templateEnd = Math.ceil(this.#end / BLOCK) * BLOCK;
    if (this.#templateEnd + SHIFT > PATCHES_START)
      throw new Error("The script API has outgrown its room in the sandbox.");
    bytes.copyWithin(ORIGINAL_START, IMAGE_START, this.#templateEnd);
    this.template = this.save();
  }

  load(image: Image): void {
    const { bytes, wasm } = this;
    const resident = this.#resident;
    this.#resident = undefined;
    if (image === resident) return;
    const oldEnd = this.#end;
    const newEnd = Math.max(IMAGE_START + image.size, this.#templateEnd);
    if (resident) wasm.undoPatches(PATCHES_START, PATCHES_START + resident.patchBytes, SHIFT);
    else bytes.copyWithin(IMAGE_START, ORIGINAL_START, this.#templateEnd + SHIFT);
    bytes.set(image.bytes.subarray(0, image.patchBytes), PATCHES_START);
    wasm.applyPatches(PATCHES_START, PATCHES_START + image.patchBytes);
    const tail = newEnd - this.#templateEnd;
    if (tail) bytes.set(image.bytes.subarray(image.patchBytes, image.patchBytes + tail), this.#templateEnd);
    if (oldEnd > newEnd) bytes.fill(0, newEnd, oldEnd);
  }

  /** Copies the loaded image out, over `image` if that is given. */
  save(image: Image = { bytes: new Uint8Array(0), patchBytes: 0, size: 0 }): Image {
    const patchesEnd = this.wasm.findPatches(IMAGE_START, this.#templateEnd, SHIFT, PATCHES_START);
    const tail = Math.max(0, this.#end - this.#templateEnd);
    image.patchBytes = patchesEnd - PATCHES_START;
    image.size = this.#end - IMAGE_START;
    const needed = image.patchBytes + tail;
    if (needed > image.bytes.length) image.bytes = new Uint8Array(needed + (needed >> 4));
    image.bytes.set(this.bytes.subarray(PATCHES_START, patchesEnd));
    if (tail) image.bytes.set(this.bytes.subarray(this.#templateEnd, this.#end), image.patchBytes);
    this.#resident = image;
    return image;
  }

  /** The heap's break. It never moves down. */
  get #end(): number {
    return this.#words[BREAK / 4];
  }
}
