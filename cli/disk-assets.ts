/** Replaces the modules of inline assets in the command's bundle, since binary files load faster than base64 text. */
import { readFileSync } from "node:fs";

const readAsset = (name: string): Buffer<ArrayBuffer> => readFileSync(new URL(name, import.meta.url));

export const e2LibraryJson = (): string => readAsset("e2.json").toString();

export const quickJsBinary = (): Uint8Array<ArrayBuffer> => readAsset("quickjs.wasm");

export const joltBinary = (): Uint8Array<ArrayBuffer> => readAsset("jolt.wasm");

export const templateBytes = (): Uint8Array => readAsset("template.bin");
