import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import binaryen from "binaryen";
import { ALLOCATOR, addHooks } from "./hooks";
import { METER_FIELDS, meter } from "./meter";
import { PATCH_FUNCTIONS } from "./patches";
import { parseWat, printWat, type WatModule } from "./wat";

const PINNED_SHA256 = "105c3bed22d457e43e3d1c3c1c6959fda62a8fe06f0fc8a985303c3a2be72232";

/** The minified imports that the sandbox answers. Any other is linked to `host.unsupported`. */
const IMPORT_NAMES: Record<string, string> = {
  a: "memory",
  e: "environ",
  f: "environSizes",
  g: "resolveModule",
  h: "loadModule",
  k: "heapFull",
  m: "localTime",
  n: "timeZone",
  p: "now",
  s: "call",
  t: "releaseHostRef",
};

const INITIALISER = "u";

/** Gives imports and exports their real names, which the package's loader knows, so that it is not needed at run time. */
function restoreNames(module: WatModule, loader: string): void {
  const pairs = Array.from(loader.matchAll(/c\._(\w+)=\s*b\.([\w$]+)/g), ([, name, short]) => [short, name] as const);
  const exportNames = new Map([...pairs, [INITIALISER, "initialise"]]);
  module.fields = module.fields.map((line) =>
    line
      .replace(/^\(import "a" "(\w)"/, (_, short) => `(import "host" "${IMPORT_NAMES[short] ?? "unsupported"}"`)
      .replace(/^\(export "([\w$]+)"/, (_, short) => `(export "${exportNames.get(short) ?? short}"`),
  );
}

/** The quickjs-emscripten binary, rewritten so that nothing it does is free or unbounded. */
export function meteredQuickJs(): Uint8Array {
  const path = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
  const stock = readFileSync(path);
  if (createHash("sha256").update(stock).digest("hex") !== PINNED_SHA256) {
    throw new Error(`${path} is not the pinned QuickJS binary. See "Upgrading QuickJS" in docs/architecture.md.`);
  }
  const { MutableGlobals, NontrappingFPToInt, BulkMemory, BulkMemoryOpt, SignExt, SIMD128 } = binaryen.Features;
  const features = MutableGlobals | NontrappingFPToInt | BulkMemory | BulkMemoryOpt | SignExt | SIMD128;

  const module = parseWat(binaryen.readBinary(stock).emitStackIR());
  restoreNames(module, readFileSync(join(dirname(path), "emscripten-module.browser.mjs"), "utf8"));
  const hookFields = addHooks(module);
  meter(module, ALLOCATOR);

  const metered = binaryen.parseText(printWat(module, hookFields + METER_FIELDS + PATCH_FUNCTIONS));
  metered.setFeatures(features);
  if (!metered.validate()) throw new Error("The metered QuickJS is not valid WebAssembly.");
  return metered.emitBinary();
}
