/** The command's build puts this in place of `engine/jolt/assets.ts` and `runtime/sandbox/assets.ts`, as files load faster than text. */
import { readFileSync } from "node:fs";

const beside = (name: string): Buffer<ArrayBuffer> => readFileSync(new URL(name, import.meta.url));

export const e2LibraryJson = (): string => beside("e2.json").toString();

export const quickJsBinary = (): Uint8Array<ArrayBuffer> => beside("quickjs.wasm");

export const joltBinary = (): Uint8Array<ArrayBuffer> => beside("jolt.wasm");

export const templateBytes = (): Uint8Array => beside("template.bin");
