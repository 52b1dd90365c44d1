/**
 * The bytes of a save: a header, three compressed sections, and a checksum. docs/saves.md has the layout. Every later
 * version must keep the signature, the version, the length and the checksum where they are.
 */
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { deflateSync, Inflate } from "fflate";
import { InputError } from "../text/errors";

/** As in PNG, the signature shows when a transfer has treated the file as text. */
const SIGNATURE = [0x89, 0x54, 0x43, 0x53, 0x0d, 0x0a, 0x1a, 0x0a];
const CONTAINER_VERSION = 1;

export const MAX_SAVE_BYTES = 256 << 20;

/** The sections in order, each with its largest size after decompression. */
const SECTIONS = {
  portable: { title: "portable layer", maxBytes: 128 << 20 },
  exact: { title: "exact layer", maxBytes: 256 << 20 },
  binary: { title: "binary data", maxBytes: 1024 << 20 },
};

export type SectionName = keyof typeof SECTIONS;

const SECTION_NAMES = Object.keys(SECTIONS) as SectionName[];

/** The offsets of the header's fields. Each field is a little-endian 32-bit word, and each section has two. */
const AT = { version: 8, length: 12, sections: 16 };
const HEADER_BYTES = AT.sections + 8 * SECTION_NAMES.length;
const CHECKSUM_BYTES = 32;

/** DEFLATE expands its input at most 1,032 times, so this many bytes cannot take a section far past its stated size. */
const INFLATE_CHUNK = 16 << 10;

/** Higher levels take several times as long, and make chip images only a few percent smaller. */
const COMPRESSION_LEVEL = 2;

/** A section that is still compressed. `size` is its length after decompression. */
export interface Section {
  readonly compressed: Uint8Array;
  readonly size: number;
}

const overLimit = (subject: string, maxBytes: number): string =>
  `${subject} is larger than the limit of ${maxBytes >> 20} MB.`;

const sectionOverLimit = (name: SectionName): string =>
  overLimit(`The save's ${SECTIONS[name].title}`, SECTIONS[name].maxBytes);

export const SIGNATURE_BYTES = SIGNATURE.length;

/** Whether a file's name or its first bytes say that it is a save. The name counts so that a damaged save gets its cause. */
export const isSave = (name: string, start: Uint8Array): boolean =>
  /\.save$/i.test(name) || SIGNATURE.every((byte, i) => start[i] === byte);

/** The checksum that a save states. `unpack` verifies it, so no other save that opens has the same one. */
export const checksumOf = (save: Uint8Array): string => bytesToHex(save.subarray(-CHECKSUM_BYTES));

/** Throws `RangeError` for contents that `unpack` would refuse as too large. */
export function pack(contents: Readonly<Record<SectionName, Uint8Array>>): Uint8Array {
  const compressed = SECTION_NAMES.map((name) => {
    if (contents[name].length > SECTIONS[name].maxBytes) throw new RangeError(sectionOverLimit(name));
    return deflateSync(contents[name], { level: COMPRESSION_LEVEL });
  });
  const length = compressed.reduce((sum, { length }) => sum + length, HEADER_BYTES + CHECKSUM_BYTES);
  if (length > MAX_SAVE_BYTES) throw new RangeError(overLimit("The save", MAX_SAVE_BYTES));
  const bytes = new Uint8Array(length);
  const view = new DataView(bytes.buffer);
  bytes.set(SIGNATURE);
  view.setUint32(AT.version, CONTAINER_VERSION, true);
  view.setUint32(AT.length, length, true);
  let end = HEADER_BYTES;
  for (const [i, name] of SECTION_NAMES.entries()) {
    view.setUint32(AT.sections + 8 * i, compressed[i].length, true);
    view.setUint32(AT.sections + 8 * i + 4, contents[name].length, true);
    bytes.set(compressed[i], end);
    end += compressed[i].length;
  }
  bytes.set(sha256(bytes.subarray(0, end)), end);
  return bytes;
}

function checkSignature(bytes: Uint8Array): void {
  if (bytes.length === 0) throw new InputError("The file is empty.");
  if (SIGNATURE.every((byte, i) => (bytes[i] ?? byte) === byte)) return;
  const hasLetters = new TextDecoder().decode(bytes.subarray(0, 6)).includes("TCS");
  throw new InputError(
    hasLetters ? "The save is damaged: it has been stored or sent as text." : "This is not a Tickchip save.",
  );
}

/** Checks the whole file, and returns its sections. Throws `InputError` with the cause. */
export function unpack(bytes: Uint8Array): Record<SectionName, Section> {
  if (bytes.length > MAX_SAVE_BYTES) throw new InputError(overLimit("The file", MAX_SAVE_BYTES));
  checkSignature(bytes);
  if (bytes.length < HEADER_BYTES + CHECKSUM_BYTES)
    throw new InputError(`The save is cut short: it has only ${bytes.length} bytes.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (offset: number): number => view.getUint32(offset, true);
  const length = word(AT.length);
  if (bytes.length < length) throw new InputError(`The save is cut short: it has ${bytes.length} of ${length} bytes.`);
  if (bytes.length > length)
    throw new InputError(`The save is damaged: it has ${bytes.length} bytes, and should have ${length}.`);
  const checksumAt = length - CHECKSUM_BYTES;
  if (sha256(bytes.subarray(0, checksumAt)).some((byte, i) => byte !== bytes[checksumAt + i]))
    throw new InputError("The save is damaged: its checksum does not match.");
  if (word(AT.version) !== CONTAINER_VERSION)
    throw new InputError(
      `This save has version ${word(AT.version)}, and needs a newer Tickchip: this one reads version ${CONTAINER_VERSION}.`,
    );
  let end = HEADER_BYTES;
  const sections = SECTION_NAMES.map((name, i): [SectionName, Section] => {
    const [start, size] = [end, word(AT.sections + 8 * i + 4)];
    if (size > SECTIONS[name].maxBytes) throw new InputError(sectionOverLimit(name));
    end += word(AT.sections + 8 * i);
    return [name, { compressed: bytes.subarray(start, end), size }];
  });
  if (end !== checksumAt) throw new InputError("The save is damaged: its sections do not add up to its length.");
  return Object.fromEntries(sections) as Record<SectionName, Section>;
}

/** Throws `InputError` as soon as the section exceeds its stated size. */
export function decompress({ compressed, size }: Section): Uint8Array {
  const bytes = new Uint8Array(size);
  let end = 0;
  const inflate = new Inflate((chunk) => {
    if (end + chunk.length > size) throw new Error("it is larger than the header states");
    bytes.set(chunk, end);
    end += chunk.length;
  });
  try {
    for (let at = 0; at < compressed.length; at += INFLATE_CHUNK)
      inflate.push(compressed.subarray(at, at + INFLATE_CHUNK), at + INFLATE_CHUNK >= compressed.length);
    if (end < size) throw new Error("it is smaller than the header states");
  } catch (error) {
    throw new InputError(`The save is damaged: a section cannot be decompressed (${(error as Error).message}).`);
  }
  return bytes;
}
