import { IMAGE_START } from "./layout";

/** A pointer is near if it points less than this many bytes from itself. */
const REACH = 256;

/** The stand-in for a pointer to its own address. */
const ORIGIN = 0x4000_0000;

/**
 * Makes an image compress better, as a BCJ filter does for machine code. Each near pointer becomes its offset from
 * `ORIGIN`, and so repeats from object to object. The filter works in place, and is its own inverse.
 */
export function swapNearPointers(image: Uint8Array): Uint8Array {
  const words = new Int32Array(image.buffer, image.byteOffset, image.length / 4);
  for (let i = 0, address = IMAGE_START; i < words.length; i++, address += 4) {
    const word = words[i];
    if (word > address - REACH && word < address + REACH) words[i] = word - address + ORIGIN;
    else if (word > ORIGIN - REACH && word < ORIGIN + REACH) words[i] = word - ORIGIN + address;
  }
  return image;
}
