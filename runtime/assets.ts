/** The two large things that the build makes. Inline, they load the same way in Node and under any bundler. */
import { E2_LIBRARY } from "./generated/e2";
import { QUICKJS_BASE64 } from "./generated/quickjs";

export const e2LibraryJson = (): string => E2_LIBRARY;

export function quickJsBinary(): Uint8Array<ArrayBuffer> {
  const binary = atob(QUICKJS_BASE64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
