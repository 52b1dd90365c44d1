/** The compiler fills in this object, in compiler/checksums.ts. */
export const scriptChecksums = { text: 0, code: 0 };

/**
 * The CRC-32 of the script's text. Included files do not count.
 * @e2 hash(): number
 */
export function scriptTextChecksum(): number {
  return scriptChecksums.text;
}

/**
 * The CRC-32 of the script's text without its comments, indentation and blank lines. Included files do not count.
 * @e2 hashNoComments(): number
 */
export function scriptCodeChecksum(): number {
  return scriptChecksums.code;
}
