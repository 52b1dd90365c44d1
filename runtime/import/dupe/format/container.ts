/** AdvDupe2's file: a signature, a revision, an info block and an LZMA stream. */
import { latin1toString } from "@exodus/bytes/single-byte.js";
import { InputError } from "../../../text/errors";
import { decompressLzma, statedSize } from "../../../text/lzma";
import { decodeValues, type LuaValue } from "./values";

/** The game's own limit on the unpacked body. */
const MAX_BODY_BYTES = 32_000_000;
const MAX_INFO_BYTES = 4096;
const LZMA_HEADER_BYTES = 13;
const [LF, CR] = [10, 13];

/** The info block holds this value, which any conversion of line endings changes. */
const CHECK = "\r\n\t\n";
const EXPANDED_CHECK = "\r\r\n\t\r\n";

const CUT = "The file is cut short";
const TEXT_MODE =
  "The file is damaged: a text-mode transfer has changed its line endings. Copy it again in binary mode.";

export interface DupeFile {
  /** The info block's values, as byte strings. */
  readonly info: ReadonlyMap<string, string>;
  readonly root: LuaValue;
}

function readRevision(bytes: Uint8Array): number {
  if (latin1toString(bytes.subarray(0, 6)) === "[Info]")
    throw new InputError(
      "This file is from Advanced Duplicator 1, which is not supported. Open it in the game's AdvDupe2, and save it again.",
    );
  if (bytes.length < 6) throw new InputError(`${CUT}: it ends in its header.`);
  const revision = bytes[4];
  if (revision === 1 || revision === 2)
    throw new InputError(
      `This dupe has revision ${revision}, and only revisions 3 to 5 are supported. Open it in the game, and save it again.`,
    );
  if (revision < 3 || revision > 5)
    throw new InputError(`This dupe has the unknown revision ${revision}. Revisions 3 to 5 are supported.`);
  return revision;
}

/** Returns the info block's values, and all that follows the byte 2 that ends the block. */
function splitInfo(bytes: Uint8Array): [Map<string, string>, Uint8Array] {
  const start = bytes[5] === CR && bytes[6] === LF ? 7 : 6;
  const end = bytes.subarray(0, MAX_INFO_BYTES).indexOf(2, start);
  if (end < 0 && bytes.length < MAX_INFO_BYTES) throw new InputError(`${CUT}: it ends in its info block.`);
  if (end < 0) throw new InputError("The file is damaged: its info block has no end.");
  const fields = latin1toString(bytes.subarray(start, end)).split("\x01");
  const info = new Map<string, string>();
  for (let i = 0; i + 1 < fields.length; i += 2) info.set(fields[i], fields[i + 1]);
  return [info, bytes.subarray(end + 1)];
}

const withLineFeeds = (bytes: Uint8Array): Uint8Array => bytes.filter((byte, i) => byte !== CR || bytes[i + 1] !== LF);

function unpack(packed: Uint8Array, expectedLength: number): Uint8Array {
  if (packed.length < LZMA_HEADER_BYTES) throw new InputError(`${CUT}: it ends before its compressed data.`);
  // The decoder allocates the stated size, and stops there or at the end of its input.
  const size = statedSize(packed);
  // A text editor turns the zeros in the size's upper bytes into spaces.
  const cause = size <= 0xffff_ffff ? "is too large" : "is too large, or a text editor has damaged it";
  if (size > MAX_BODY_BYTES)
    throw new InputError(`The dupe ${cause}: it would unpack to more than the limit of ${MAX_BODY_BYTES / 1e6} MB.`);
  const body = decompressLzma(packed, () => {});
  if (body) return body;
  if (packed.length < expectedLength)
    throw new InputError(`${CUT}: its compressed data has ${packed.length} of ${expectedLength} bytes.`);
  throw new InputError("The file is damaged: its compressed data is not a valid LZMA stream.");
}

/** Throws `InputError` for a file that cannot be read. */
export function decodeDupe(bytes: Uint8Array): DupeFile {
  const revision = readRevision(bytes);
  const [info, rest] = splitInfo(bytes);
  const check = info.get("check") ?? CHECK;
  // Old versions of the game wrote revision 3 in text mode on Windows, so its readers undo that.
  const isExpanded = revision === 3 && (check === EXPANDED_CHECK || (check === CHECK && rest[0] === CR));
  if (check !== CHECK && !isExpanded) throw new InputError(TEXT_MODE);
  const restored = isExpanded ? withLineFeeds(rest) : rest;
  if (restored[0] === CR) throw new InputError(TEXT_MODE);
  return { info, root: decodeValues(unpack(restored.subarray(1), Number(info.get("size"))), revision) };
}
