import { raise } from "../core/errors";

function digestCheckLength(text: string): void {
  if (text.length > 131072) raise("Input string is too long!");
}

function digestRotate(word: number, leftBy: number): number {
  return (word << leftBy) | (word >>> (32 - leftBy));
}

/**
 * The Merkle–Damgård loop: pads the text, and adds the result of `compress` to the state for each block of 16 words.
 */
function digestOf(
  text: string,
  start: number[],
  isLittleEndian: boolean,
  compress: (state: number[], words: number[]) => number[],
): string {
  digestCheckLength(text);
  const size = Math.ceil((text.length + 9) / 64) * 64;
  const view = new DataView(new ArrayBuffer(size));
  for (let at = 0; at < text.length; at++) view.setUint8(at, text.charCodeAt(at));
  view.setUint8(text.length, 0x80);
  view.setUint32(size - (isLittleEndian ? 8 : 4), text.length * 8, isLittleEndian);
  let state = start;
  for (let block = 0; block < size; block += 64) {
    const words = Array.from({ length: 16 }, (_, at) => view.getInt32(block + 4 * at, isLittleEndian));
    const mixed = compress(state, words);
    state = state.map((word, at) => (word + mixed[at]) | 0);
  }
  let hex = "";
  for (const word of state) {
    view.setInt32(0, word, isLittleEndian);
    hex += view.getUint32(0).toString(16).padStart(8, "0");
  }
  return hex;
}

/**
 * The CRC-32 of a string, as a number.
 * @e2 hash(string): number
 */
export function digestCrcNumber(text: string): number {
  return Number(digestCrc(text));
}

/**
 * The CRC-32 checksum, in decimal digits.
 * @e2 hashCRC(string): string
 */
export function digestCrc(text: string): string {
  digestCheckLength(text);
  let sum = -1;
  for (let at = 0; at < text.length; at++) {
    sum ^= text.charCodeAt(at);
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return String(~sum >>> 0);
}

const DIGEST_MD5_SINES = Array.from({ length: 64 }, (_, at) => (Math.abs(Math.sin(at + 1)) * 2 ** 32) | 0);
const DIGEST_MD5_SHIFTS = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21];
const DIGEST_MD5_START = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];

/**
 * The MD5 hash, in hexadecimal digits.
 * @e2 hashMD5(string): string
 */
export function digestMd5(text: string): string {
  return digestOf(text, DIGEST_MD5_START, true, ([a, b, c, d], words) => {
    for (let step = 0; step < 64; step++) {
      let sum = a + DIGEST_MD5_SINES[step];
      if (step < 16) sum += ((b & c) | (~b & d)) + words[step];
      else if (step < 32) sum += ((d & b) | (~d & c)) + words[(5 * step + 1) & 15];
      else if (step < 48) sum += (b ^ c ^ d) + words[(3 * step + 5) & 15];
      else sum += (c ^ (b | ~d)) + words[(7 * step) & 15];
      a = d;
      d = c;
      c = b;
      b = (b + digestRotate(sum, DIGEST_MD5_SHIFTS[4 * (step >> 4) + (step & 3)])) | 0;
    }
    return [a, b, c, d];
  });
}

/**
 * The SHA-1 hash, in hexadecimal digits.
 * @e2 hashSHA1(string): string
 */
export function digestSha1(text: string): string {
  return digestOf(text, [...DIGEST_MD5_START, 0xc3d2e1f0], false, ([a, b, c, d, e], words) => {
    for (let step = 0; step < 80; step++) {
      words[step] ??= digestRotate(words[step - 3] ^ words[step - 8] ^ words[step - 14] ^ words[step - 16], 1);
      let sum = digestRotate(a, 5) + e + words[step];
      if (step < 20) sum += ((b & c) | (~b & d)) + 0x5a827999;
      else if (step < 40) sum += (b ^ c ^ d) + 0x6ed9eba1;
      else if (step < 60) sum += ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
      else sum += (b ^ c ^ d) + 0xca62c1d6;
      e = d;
      d = c;
      c = digestRotate(b, 30);
      b = a;
      a = sum | 0;
    }
    return [a, b, c, d, e];
  });
}

/** The first 32 fractional bits of a root of each of the first `count` primes. */
function digestPrimeRoots(count: number, root: (prime: number) => number): number[] {
  const primes: number[] = [];
  for (let next = 2; primes.length < count; next++) if (primes.every((prime) => next % prime)) primes.push(next);
  return primes.map((prime) => (root(prime) * 2 ** 32) | 0);
}

const DIGEST_SHA256_START = digestPrimeRoots(8, Math.sqrt);
const DIGEST_SHA256_ROUNDS = digestPrimeRoots(64, Math.cbrt);

/** The exclusive or of two right rotations of `word`. */
function digestXorRotations(word: number, first: number, second: number): number {
  return digestRotate(word, 32 - first) ^ digestRotate(word, 32 - second);
}

/**
 * The SHA-256 hash, in hexadecimal digits.
 * @e2 hashSHA256(string): string
 */
export function digestSha256(text: string): string {
  return digestOf(text, DIGEST_SHA256_START, false, ([a, b, c, d, e, f, g, h], words) => {
    for (let step = 16; step < 64; step++) {
      const early = digestXorRotations(words[step - 15], 7, 18) ^ (words[step - 15] >>> 3);
      const late = digestXorRotations(words[step - 2], 17, 19) ^ (words[step - 2] >>> 10);
      words[step] = (words[step - 16] + early + words[step - 7] + late) | 0;
    }
    for (let step = 0; step < 64; step++) {
      const choice = (digestXorRotations(e, 6, 11) ^ digestRotate(e, 7)) + ((e & f) ^ (~e & g));
      const majority = (digestXorRotations(a, 2, 13) ^ digestRotate(a, 10)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + DIGEST_SHA256_ROUNDS[step] + words[step];
      h = g;
      g = f;
      f = e;
      e = (d + sum) | 0;
      d = c;
      c = b;
      b = a;
      a = (sum + majority) | 0;
    }
    return [a, b, c, d, e, f, g, h];
  });
}
