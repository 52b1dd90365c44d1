/** The command's build puts this in place of `runtime/assets.ts` and of Jolt's main module. Files load faster than text. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import initJolt from "jolt-physics/wasm";

const locate = createRequire(import.meta.url).resolve;

export const e2LibraryJson = (): string => readFileSync(locate("./e2.json"), "utf8");

export const quickJsBinary = (): Uint8Array<ArrayBuffer> => readFileSync(locate("./quickjs.wasm"));

export default (): Promise<typeof initJolt> =>
  initJolt({ locateFile: () => locate("jolt-physics/jolt-physics.wasm.wasm") });
