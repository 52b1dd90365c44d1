/** The large build outputs, inlined as text so that they load the same way in Node and under any bundler. */
import { fromBase64 } from "@exodus/bytes/base64.js";
import { inflateSync } from "fflate";
import { E2_LIBRARY } from "../generated/e2";
import { QUICKJS_DEFLATED } from "../generated/quickjs";
import { TEMPLATE_DEFLATED } from "../generated/template";
import { swapNearPointers } from "./pointer-filter";

export const e2LibraryJson = (): string => E2_LIBRARY;

export const quickJsBinary = (): Uint8Array<ArrayBuffer> => inflateSync(fromBase64(QUICKJS_DEFLATED));

export const templateBytes = (): Uint8Array => swapNearPointers(inflateSync(fromBase64(TEMPLATE_DEFLATED)));
