import { freeRanges } from "./heap";
import { BASE_PATCHES, BREAK, IMAGE_START, PATCHED_END, PATCHES, TO_TEMPLATE } from "./layout";

/** A chip's whole state, in two layers of patches over the template that all chips start from. */
export interface Image {
  /** What loading its script did. It never changes, so chips with the same script share it. */
  base: Uint8Array;
  /** The patches over the base, then all that lies beyond `PATCHED_END`. It may have room to spare. */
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

/** How many scripts' bases are kept for the next chip that loads the same. */
const MAX_BASES = 16;

/**
 * Swaps images in and out of the machine. Only the blocks that a run has written are compared, and only those that
 * differ are kept. Memory beyond the loaded image is zero, so no chip can find another's bytes, nor behave
 * differently for having followed one.
 */
export class Images {
  readonly template: Image;
  readonly #words: Int32Array;
  /** Oldest first. Any base would be right for any image; a fitting one only makes it small. */
  readonly #bases = new Map<string, Uint8Array>();
  #base: Uint8Array = NO_BYTES;
  /** No image so far has had a patch beyond this. */
  #highest = 0;
  /** The image that memory is known to equal. */
  #resident: Image | undefined;

  /** What the machine holds now becomes the template. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly wasm: PatchFunctions,
  ) {
    this.#words = new Int32Array(bytes.buffer);
    if (this.#end > PATCHED_END) throw new Error("The script API has outgrown its room in the sandbox.");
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
    this.#useBase(image.base);
    wasm.revertMarked(this.#reach);
    if (newEnd === PATCHED_END) bytes.set(image.bytes, PATCHES);
    else {
      bytes.set(image.bytes.subarray(0, image.patchBytes), PATCHES);
      bytes.set(image.bytes.subarray(image.patchBytes, image.patchBytes + newEnd - PATCHED_END), PATCHED_END);
    }
    wasm.applyPatches(PATCHES, PATCHES + image.patchBytes);
    if (oldEnd > newEnd) bytes.fill(0, newEnd, oldEnd);
  }

  /** Copies the loaded image out, over `image` if that is given. */
  save(image: Image = { base: NO_BYTES, bytes: NO_BYTES, patchBytes: 0, size: 0 }): Image {
    const patchesEnd = this.wasm.findPatches(this.#reach);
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

  /** Saves what has been made of the template by loading a script, over that script's base. */
  saveLoaded(script: string): Image {
    this.#forgetFreed();
    const base = this.#bases.get(script) ?? this.bytes.slice(PATCHES, this.wasm.findPatches(this.#reach));
    this.#bases.set(script, base);
    if (this.#bases.size > MAX_BASES) this.#bases.delete(this.#bases.keys().next().value as string);
    this.#useBase(base);
    return this.save();
  }

  /** Compiling leaves far more garbage than code. Free memory may hold anything, so let it hold what the template's does. */
  #forgetFreed(): void {
    for (const [from, to] of freeRanges(this.#words, Math.min(this.#end, PATCHED_END)))
      this.bytes.copyWithin(from, from + TO_TEMPLATE, to + TO_TEMPLATE);
  }

  /** It marks the blocks that either base has, and leaves the image itself as it is. */
  #useBase(base: Uint8Array): void {
    if (base === this.#base) return;
    this.wasm.dropBase(BASE_PATCHES, BASE_PATCHES + this.#base.length);
    this.bytes.set(base, BASE_PATCHES);
    this.wasm.adoptBase(BASE_PATCHES, BASE_PATCHES + base.length);
    this.#base = base;
  }

  get #reach(): number {
    this.#highest = Math.min(PATCHED_END, Math.max(this.#highest, this.#end));
    return this.#highest;
  }

  /** The heap's break. It never moves down. */
  get #end(): number {
    return this.#words[BREAK / 4];
  }
}
