/** The binary is inlined as base64, so that it loads the same way in Node and under any bundler. */

import { fromBase64 } from "@exodus/bytes/base64.js";
import { JOLT_BASE64 } from "../generated/jolt-binary";

export const joltBinary = (): Uint8Array<ArrayBuffer> => fromBase64(JOLT_BASE64);
