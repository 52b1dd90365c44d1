/** E2's `compress` and `decompress`. A byte string crosses as JSON, which preserves its NUL characters. */
import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { HostCallError } from "../../sandbox/fault";
import { compressLzma, decompressLzma, statedSize } from "../../text/lzma";
import { defineCall } from "../call";
import { jsonUpTo, refine } from "../params";
import type { Run } from "../run";

const MAX_INPUT_BYTES = 32_768;
const MAX_OUTPUT_BYTES = 1 << 20;

/** The coder's tables are set up for each call. */
const SETUP_FUEL = 8000;
/** A byte that no match covers takes nine steps of the range coder. */
const CODED_BYTE_FUEL = 50;
const COPIED_BYTE_FUEL = 10;

/** JSON takes up to six characters for a byte. */
const bytes = refine(jsonUpTo(6 * MAX_INPUT_BYTES + 2), (value) => {
  if (typeof value !== "string" || value.length > MAX_INPUT_BYTES || /[\u0100-\uffff]/.test(value))
    throw new HostCallError(`Expected a string of up to ${MAX_INPUT_BYTES} bytes`);
  return latin1fromString(value);
});

export const COMPRESSION_CALLS = {
  /** Returns a list of one string. */
  compress: defineCall({
    fuel: SETUP_FUEL,
    params: [bytes],
    returns: "json",
    handle(run: Run, data) {
      run.charge(data.length * CODED_BYTE_FUEL);
      return [latin1toString(compressLzma(data))];
    },
  }),

  /** Returns a list of one string, or an empty list if the data is invalid or the result is too long. */
  decompress: defineCall({
    fuel: SETUP_FUEL,
    params: [bytes],
    returns: "json",
    handle(run: Run, data) {
      const size = statedSize(data);
      if (size > MAX_OUTPUT_BYTES) return [];
      run.charge(size * COPIED_BYTE_FUEL);
      const result = decompressLzma(data, () => run.charge(1024 * (CODED_BYTE_FUEL - COPIED_BYTE_FUEL)));
      return result ? [latin1toString(result)] : [];
    },
  }),
};
