/**
 * The `.lzma` format, which Garry's Mod's compression uses: five bytes of settings, the size in eight bytes, and a
 * range-coded list of packets. A packet is a literal byte or a match with earlier output.
 *
 * Scripts and dupes are untrusted, so the decoder must charge fuel and stop in mid-stream. The package lzma1 has no such
 * hook, and serves only as the tests' independent encoder.
 */

const HEADER_BYTES = 13;
/** Three bits of literal context and two position bits, which are the format's defaults. */
const SETTINGS_BYTE = 0x5d;
const [MIN_MATCH, MAX_MATCH] = [2, 273];
/** The states from this one on follow a match. */
const AFTER_MATCH = 7;
/** A probability is a fraction of this number. */
const CERTAIN = 2048;

/** The offset of each table of probabilities. A table of lengths has 2 choices, 32 trees of 8, and a tree of 256. */
enum At {
  IsMatch = 0,
  IsRepeat = IsMatch + 192,
  IsOlderRepeat = IsRepeat + 12,
  IsLongRepeat = IsOlderRepeat + 36,
  Slot = IsLongRepeat + 192,
  NearDistance = Slot + 256,
  Alignment = NearDistance + 128,
  MatchLength = Alignment + 16,
  RepeatLength = MatchLength + 514,
  Literal = RepeatLength + 514,
}

/** Encodes `bit`, or ignores it and decodes one. Returns the bit. `zeroChance` is undefined for an even chance. */
type RangeCoder = (zeroChance: number | undefined, bit: number) => number;

/** The adaptive model. It serves both directions: each method takes the value to encode, and returns the coded value. */
class Model {
  state = 0;
  /** The last four matches' distances, each less 1. */
  readonly distances = [0, 0, 0, 0];
  readonly #chances: Uint16Array;

  constructor(
    private readonly coder: RangeCoder,
    private readonly contextBits: number,
    private readonly literalPositionBits: number,
  ) {
    this.#chances = new Uint16Array(At.Literal + (0x300 << (contextBits + literalPositionBits))).fill(CERTAIN / 2);
  }

  bit(at: number, value = 0): number {
    const chance = this.#chances[at];
    const bit = this.coder(chance, value);
    this.#chances[at] = bit ? chance - (chance >> 5) : chance + ((CERTAIN - chance) >> 5);
    return bit;
  }

  literal(data: Uint8Array, position: number): number {
    const { contextBits, literalPositionBits, state } = this;
    const low = position & ((1 << literalPositionBits) - 1);
    const at = At.Literal + 0x300 * ((low << contextBits) + ((position ? data[position - 1] : 0) >> (8 - contextBits)));
    let followsMatch = state >= AFTER_MATCH;
    const predicted = followsMatch ? data[position - this.distances[0] - 1] : 0;
    let node = 1;
    for (let i = 7; i >= 0; i--) {
      const expected = (predicted >> i) & 1;
      const bit = this.bit(at + node + (followsMatch ? (1 + expected) << 8 : 0), (data[position] >> i) & 1);
      followsMatch &&= bit === expected;
      node = 2 * node + bit;
    }
    this.state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
    return node & 255;
  }

  /** A match with a new distance, which becomes `distances[0]`. Returns the length. */
  match(phase: number, length = MIN_MATCH, distance = 0): number {
    const coded = this.#length(At.MatchLength, phase, length);
    this.distances.unshift(this.#distance(coded, distance));
    this.distances.pop();
    this.state = this.state < AFTER_MATCH ? 7 : 10;
    return coded;
  }

  /** Decodes a match with one of the last four distances. Returns the length. */
  repeat(phase: number): number {
    const { state, distances } = this;
    let age = 0;
    while (age < 3 && this.bit(At.IsOlderRepeat + 12 * age + state)) age++;
    const isOneByte = age === 0 && !this.bit(At.IsLongRepeat + 16 * state + phase);
    distances.unshift(...distances.splice(age, 1));
    this.state = state >= AFTER_MATCH ? 11 : isOneByte ? 9 : 8;
    return isOneByte ? 1 : this.#length(At.RepeatLength, phase, MIN_MATCH);
  }

  #tree(at: number, bits: number, value: number): number {
    let node = 1;
    for (let i = bits - 1; i >= 0; i--) node = 2 * node + this.bit(at + node, (value >> i) & 1);
    return node - (1 << bits);
  }

  /** A tree whose lowest bit comes first. */
  #reverseTree(at: number, bits: number, value: number): number {
    let result = 0;
    for (let i = 0, node = 1; i < bits; i++) {
      const bit = this.bit(at + node, (value >> i) & 1);
      node = 2 * node + bit;
      result |= bit << i;
    }
    return result;
  }

  #length(at: number, phase: number, length: number): number {
    if (!this.bit(at, Number(length >= 10))) return 2 + this.#tree(at + 2 + 8 * phase, 3, length - 2);
    if (!this.bit(at + 1, Number(length >= 18))) return 10 + this.#tree(at + 130 + 8 * phase, 3, length - 10);
    return 18 + this.#tree(at + 258, 8, length - 18);
  }

  /** A distance's slot holds its number of bits and its second highest bit. */
  #distance(length: number, distance: number): number {
    const top = 31 - Math.clz32(distance);
    const ownSlot = distance < 4 ? distance : 2 * top + ((distance >> (top - 1)) & 1);
    const slot = this.#tree(At.Slot + 64 * Math.min(length - MIN_MATCH, 3), 6, ownSlot);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let coded = ((2 | (slot & 1)) << bits) >>> 0;
    if (slot < 14) return coded + this.#reverseTree(At.NearDistance + coded - slot, bits, distance);
    for (let i = bits - 1; i >= 4; i--) coded += this.coder(undefined, (distance >> i) & 1) << i;
    return coded + this.#reverseTree(At.Alignment, 4, distance);
  }
}

/** The part of `range` that stands for a zero bit. */
const zeroPart = (range: number, zeroChance: number | undefined): number =>
  zeroChance === undefined ? range >>> 1 : (range >>> 11) * zeroChance;

const MIN_RANGE = 1 << 24;
const FULL_RANGE = 0xffffffff;

/** Takes the latest earlier occurrence of the next three bytes as a match, so the time is linear. */
export function compressLzma(data: Uint8Array): Uint8Array {
  const { length: size } = data;
  const sizeBytes = [0, 8, 16, 24].map((shift) => (size >> shift) & 255);
  // The dictionary's size is 64 KB, and the range coder's first byte is always 0.
  const output = [SETTINGS_BYTE, 0, 0, 1, 0, ...sizeBytes, 0, 0, 0, 0, 0];
  let [low, range] = [0, FULL_RANGE];
  const shiftOut = (): void => {
    if (low > FULL_RANGE) for (let i = output.length - 1; ++output[i] > 255; i--) output[i] = 0;
    output.push(low >>> 24);
    low = (low << 8) >>> 0;
  };
  const encodeBit: RangeCoder = (zeroChance, bit) => {
    const part = zeroPart(range, zeroChance);
    if (bit) low += part;
    range = bit && zeroChance !== undefined ? range - part : part;
    for (; range < MIN_RANGE; range *= 256) shiftOut();
    return bit;
  };
  const model = new Model(encodeBit, 3, 0);
  const latest = new Int32Array(4096).fill(-1);
  const slotAt = (at: number): number => (data[at] * 1089 + (data[at + 1] ?? 0) * 33 + (data[at + 2] ?? 0)) & 4095;
  for (let position = 0; position < size; ) {
    const from = latest[slotAt(position)];
    const longest = from < 0 || position - from > 1 << 16 ? 0 : Math.min(MAX_MATCH, size - position);
    let length = 0;
    while (length < longest && data[from + length] === data[position + length]) length++;
    if (model.bit(At.IsMatch + 16 * model.state + (position & 3), Number(length >= 3))) {
      model.bit(At.IsRepeat + model.state, 0);
      model.match(position & 3, length, position - from - 1);
    } else {
      model.literal(data, position);
      length = 1;
    }
    for (const end = position + length; position < end; position++) latest[slotAt(position)] = position;
  }
  for (let i = 0; i < 4; i++) shiftOut();
  return Uint8Array.from(output);
}

/** The size of the original data, as the header states it. */
export const statedSize = (packed: Uint8Array): number =>
  packed.subarray(5, HEADER_BYTES).reduceRight((size, byte) => size * 256 + byte, 0);

/**
 * Undefined if the data is invalid. The caller must have checked `statedSize`. `onProgress` is called after every 1,024
 * packets.
 */
export function decompressLzma(packed: Uint8Array, onProgress: () => void): Uint8Array | undefined {
  const [settings] = packed;
  const [contextBits, literalPositionBits] = [settings % 9, Math.floor(settings / 9) % 5];
  const positionBits = Math.floor(settings / 45);
  if (packed.length < HEADER_BYTES + 5 || positionBits > 4 || contextBits + literalPositionBits > 4) return undefined;
  let [next, code, range] = [HEADER_BYTES + 1, 0, FULL_RANGE];
  const shiftIn = (): void => {
    code = ((code << 8) | packed[next++]) >>> 0;
  };
  for (let i = 0; i < 4; i++) shiftIn();
  const decodeBit: RangeCoder = (zeroChance) => {
    const part = zeroPart(range, zeroChance);
    const bit = Number(code >= part);
    if (bit) code -= part;
    range = bit && zeroChance !== undefined ? range - part : part;
    for (; range < MIN_RANGE; range *= 256) shiftIn();
    return bit;
  };
  const model = new Model(decodeBit, contextBits, literalPositionBits);
  const data = new Uint8Array(statedSize(packed));
  for (let position = 0, packets = 1; position < data.length && next <= packed.length; packets++) {
    if (packets % 1024 === 0) onProgress();
    const phase = position & ((1 << positionBits) - 1);
    if (!model.bit(At.IsMatch + 16 * model.state + phase)) {
      data[position] = model.literal(data, position);
      position++;
      continue;
    }
    const end = position + (model.bit(At.IsRepeat + model.state) ? model.repeat(phase) : model.match(phase));
    const back = model.distances[0] + 1;
    if (back > position || end > data.length) return undefined;
    for (; position < end; position++) data[position] = data[position - back];
  }
  return next > packed.length ? undefined : data;
}
