/** Inline, the binary loads the same way in Node and under any bundler. */

import { JOLT_BASE64 } from "../generated/jolt-binary";
import { decodeBase64 } from "../math/base64";

export const joltBinary = (): Uint8Array<ArrayBuffer> => decodeBase64(JOLT_BASE64);
