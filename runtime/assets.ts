/** The two large things that the build makes. Inline, they load the same way in Node and under any bundler. */
import { decodeBase64 } from "../engine/base64";
import { E2_LIBRARY } from "./generated/e2";
import { QUICKJS_BASE64 } from "./generated/quickjs";

export const e2LibraryJson = (): string => E2_LIBRARY;

export const quickJsBinary = (): Uint8Array<ArrayBuffer> => decodeBase64(QUICKJS_BASE64);
