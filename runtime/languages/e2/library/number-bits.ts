/**
 * The number as a signed 32-bit integer. It is rounded to the nearest, and a half to the even one.
 * @e2 bToBit(number): number
 */
export function bitsOf(value: number): number {
  // A sum of this size has no room for a fraction, and the addend's low 32 bits are 0.
  return (value + 6755399441055744) | 0;
}

/**
 * The bits that are set in both numbers.
 * @e2 bAnd(number, number): number
 */
export function bitsAnd(a: number, b: number): number {
  return bitsOf(a) & bitsOf(b);
}

/**
 * The bits that are set in either number.
 * @e2 bOr(number, number): number
 */
export function bitsOr(a: number, b: number): number {
  return bitsOf(a) | bitsOf(b);
}

/**
 * The bits that are set in just one of the numbers.
 * @e2 bXor(number, number): number
 */
export function bitsXor(a: number, b: number): number {
  return bitsOf(a) ^ bitsOf(b);
}

/**
 * Shifts 32 bits to the left.
 * @e2 bShl(number, number): number
 */
export function bitsShiftLeft(value: number, count: number): number {
  return bitsOf(value) << bitsOf(count);
}

/**
 * Shifts 32 bits to the right, filling with zeros.
 * @e2 bShr(number, number): number
 */
export function bitsShiftRight(value: number, count: number): number {
  return (bitsOf(value) >>> bitsOf(count)) | 0;
}

/**
 * Shifts 32 bits to the right, keeping the sign.
 * @e2 bShar(number, number): number
 */
export function bitsShiftRightSigned(value: number, count: number): number {
  return bitsOf(value) >> bitsOf(count);
}

/**
 * Rotates 32 bits to the left.
 * @e2 bRol(number, number): number
 */
export function bitsRotateLeft(value: number, count: number): number {
  return bitsShiftLeft(value, count) | bitsShiftRight(value, -count);
}

/**
 * Rotates 32 bits to the right.
 * @e2 bRor(number, number): number
 */
export function bitsRotateRight(value: number, count: number): number {
  return bitsRotateLeft(value, -count);
}

/**
 * Reverses the order of the number's four bytes.
 * @e2 bSwap(number): number
 */
export function bitsSwapBytes(value: number): number {
  return (bitsRotateLeft(value, 8) & 0x00ff00ff) | (bitsRotateRight(value, 8) & 0xff00ff00);
}

/**
 * Flips all 32 bits.
 * @e2 bNot(number): number
 */
export function bitsNot(value: number): number {
  return ~bitsOf(value);
}

/**
 * Flips the bits of a number that is the given count of bits wide.
 * @e2 bNot(number, number): number
 */
export function bitsNotWithin(value: number, width: number): number {
  return (width >= 32 || width < 1 ? 0 : 2 ** width) - 1 - value;
}

/**
 * The last 8 hexadecimal digits, or fewer. A negative count gives capitals.
 * @e2 bToHex(number): string
 * @e2 bToHex(number, number): string
 */
export function bitsToHex(value: number, count = 8): string {
  const length = Math.min(Math.abs(bitsOf(count)), 8);
  const digits = (bitsOf(value) >>> 0)
    .toString(16)
    .padStart(8, "0")
    .slice(8 - length);
  return count < 0 ? digits.toUpperCase() : digits;
}
