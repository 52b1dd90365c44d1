/** Inline, the binary loads the same way in Node and under any bundler. */
import { decodeBase64 } from "./base64";
import { JOLT_BASE64 } from "./generated/jolt-binary";

export const joltBinary = (): Uint8Array<ArrayBuffer> => decodeBase64(JOLT_BASE64);
