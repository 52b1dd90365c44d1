/** The large things that the build makes. Inline, they load the same way in Node and under any bundler. */
import { decodeBase64 } from "../../engine/math/base64";
import { E2_LIBRARY } from "../generated/e2";
import { QUICKJS_BASE64 } from "../generated/quickjs";
import { TEMPLATE_BASE64 } from "../generated/template";

export const e2LibraryJson = (): string => E2_LIBRARY;

export const quickJsBinary = (): Uint8Array<ArrayBuffer> => decodeBase64(QUICKJS_BASE64);

export const templateBytes = (): Uint8Array => decodeBase64(TEMPLATE_BASE64);
