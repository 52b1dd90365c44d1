/**
 * Only Jolt's multithreaded build has SIMD, and that build starts 16 workers and needs shared memory. SIMD makes joints
 * several times faster, with bit-identical results. So this file removes the threads from that build, and enlarges its
 * heap.
 */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { HEAP_MIB } from "../engine/jolt/capacity";

const STEM = "node_modules/jolt-physics/dist/jolt-physics.multithread.wasm";

const PINNED_SHA256 = "52dc2d80ce53cde1c364bfe497e6b74c5f5e69aae24aa5970866bf5036ac3e37";

/**
 * The binary encoding of the memory import: its two names, its kind, the flags "shared, with a maximum", and 2,048
 * pages as both minimum and maximum.
 */
const MEMORY_IMPORT = Buffer.from([1, 97, 1, 97, 2, 3, 0x80, 0x10, 0x80, 0x10]);
const LIMITS_AT = 5;
const UNSHARED = 1;

/** Pages are 64 KiB. The page count must fit the same two bytes of LEB128, so the heap must be under 1 GiB. */
const PAGES = 16 * HEAP_MIB;
const ENCODED_PAGES = [0x80 | (PAGES & 0x7f), PAGES >> 7];

/**
 * Edits to the loader. Each replaces `from` with `to`. With `until`, it replaces everything from `from` up to `until`.
 */
const CHANGES: { from: string; until?: string; to: string }[] = [
  // The loader behaves as on a browser's main thread wherever it runs, and never locates or reads a file.
  { from: "var aa=!!globalThis.window", until: 'var ha="./this.program"', to: "var aa=!0,ba=!1,ca=!1,da=!1;" },
  { from: "ja=import.meta.url", until: "var pa=console.log", to: 'ka="",la,ma;' },
  { from: "Ya??=Module.locateFile", until: "class W4", to: 'throw new Error("instantiateWasm is needed")}' },
  // The loader starts no workers, and waits for none.
  { from: "$Oa=!Atomics.waitAsync", to: "$Oa=!0" },
  { from: "for(var a=16;a--;)WOa();", to: "" },
  { from: "function WOa(){", until: "var Wa=[]", to: "function WOa(){}" },
  { from: 'ca?ea("node:os").cpus().length:navigator.hardwareConcurrency', to: "1" },
  { from: "import(d.script)", to: "Promise.reject()" },
  { from: "initial:2048,maximum:2048,shared:!0", to: `initial:${PAGES},maximum:${PAGES}` },
];

const EXPORT = "export default Jolt;";

export const JOLT_TYPES = `import type Jolt from "jolt-physics";

type Receiver = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void;

export default function initJolt(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: Receiver): void;
  onAbort?(reason: string): void;
}): Promise<typeof Jolt>;
`;

export function singleThreadedJolt(): { loader: string; binary: Buffer } {
  const [stock, binary] = [readFileSync(`${STEM}.js`, "utf8"), readFileSync(`${STEM}.wasm`)];
  if (createHash("sha256").update(stock).update(binary).digest("hex") !== PINNED_SHA256)
    throw new Error(`${STEM} is not the pinned Jolt. See "Upgrading Jolt" in docs/development.md.`);
  binary.set([UNSHARED, ...ENCODED_PAGES, ...ENCODED_PAGES], binary.indexOf(MEMORY_IMPORT) + LIMITS_AT);
  const loader = CHANGES.reduce((text, { from, until, to }) => {
    const start = text.indexOf(from);
    const end = until ? text.indexOf(until, start) : start + from.length;
    if (start < 0 || end < 0) throw new Error(`Jolt's loader has no ${from}`);
    return text.slice(0, start) + to + text.slice(end);
  }, stock);
  return { loader: loader.slice(0, loader.indexOf(EXPORT) + EXPORT.length), binary };
}
