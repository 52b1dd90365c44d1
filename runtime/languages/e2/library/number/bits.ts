/**
 * The number as a signed 32-bit integer. A fraction is rounded to the nearest integer, with ties to even.
 * @e2 bToBit(number): number
 */
export function bitsOf(value: number): number {
  // Adding 1.5 × 2^52 rounds off the fraction, since a double that large has none. The addend's low 32 bits are 0.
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
 * The bits that are set in exactly one of the numbers.
 * @e2 bXor(number, number): number
 */
export function bitsXor(a: number, b: number): number {
  return bitsOf(a) ^ bitsOf(b);
}

/**
 * The 32-bit value, shifted left by a count of bits.
 * @e2 bShl(number, number): number
 */
export function bitsShiftLeft(value: number, count: number): number {
  return bitsOf(value) << bitsOf(count);
}

/**
 * The 32-bit value, shifted right by a count of bits. Zeros fill the high bits.
 * @e2 bShr(number, number): number
 */
export function bitsShiftRight(value: number, count: number): number {
  return (bitsOf(value) >>> bitsOf(count)) | 0;
}

/**
 * The 32-bit value, shifted right by a count of bits. The sign bit fills the high bits.
 * @e2 bShar(number, number): number
 */
export function bitsShiftRightSigned(value: number, count: number): number {
  return bitsOf(value) >> bitsOf(count);
}

/**
 * The 32-bit value, rotated left by a count of bits.
 * @e2 bRol(number, number): number
 */
export function bitsRotateLeft(value: number, count: number): number {
  return bitsShiftLeft(value, count) | bitsShiftRight(value, -count);
}

/**
 * The 32-bit value, rotated right by a count of bits.
 * @e2 bRor(number, number): number
 */
export function bitsRotateRight(value: number, count: number): number {
  return bitsRotateLeft(value, -count);
}

/**
 * The 32-bit value with its four bytes in reverse order.
 * @e2 bSwap(number): number
 */
export function bitsSwapBytes(value: number): number {
  return (bitsRotateLeft(value, 8) & 0x00ff00ff) | (bitsRotateRight(value, 8) & 0xff00ff00);
}

/**
 * The value with all 32 bits inverted.
 * @e2 bNot(number): number
 */
export function bitsNot(value: number): number {
  return ~bitsOf(value);
}

/**
 * The value with its bits inverted. The second argument is the value's width in bits.
 * @e2 bNot(number, number): number
 */
export function bitsNotWithin(value: number, width: number): number {
  return (width >= 32 || width < 1 ? 0 : 2 ** width) - 1 - value;
}

/**
 * The value's last 8 hexadecimal digits, or the given count of them if that is fewer. A negative count returns
 * uppercase digits.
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
