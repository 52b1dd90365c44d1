import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import binaryen from "binaryen";
import { addDebugHooks } from "./debug-hooks";
import { ALLOCATOR, addHooks } from "./hooks";
import { rewriteInterpreter } from "./interpreter";
import { MARK_FUNCTION, markWrites } from "./marks";
import { METER_FIELDS, meter } from "./meter";
import { PATCH_FUNCTIONS } from "./patches";
import { VECTOR_FIELDS } from "./vectors";
import { parseWat, printWat, type WatModule } from "./wat";

const PINNED_SHA256 = "105c3bed22d457e43e3d1c3c1c6959fda62a8fe06f0fc8a985303c3a2be72232";

/** The minified imports that the sandbox implements. Any other import is linked to `host.unsupported`. */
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

/** Restores the real names of the imports and exports, so that the package's loader is not needed at run time. */
function restoreNames(module: WatModule, loader: string): void {
  const pairs = Array.from(loader.matchAll(/c\._(\w+)=\s*b\.([\w$]+)/g), ([, name, short]) => [short, name] as const);
  const exportNames = new Map([...pairs, [INITIALISER, "initialise"]]);
  module.fields = module.fields.map((line) =>
    line
      .replace(/^\(import "a" "(\w)"/, (_, short) => `(import "host" "${IMPORT_NAMES[short] ?? "unsupported"}"`)
      .replace(/^\(export "([\w$]+)"/, (_, short) => `(export "${exportNames.get(short) ?? short}"`),
  );
}

const { MutableGlobals, NontrappingFPToInt, BulkMemory, BulkMemoryOpt, SignExt, SIMD128 } = binaryen.Features;

/**
 * Parsing creates a local for each value on the operand stack. Each local uses the host's stack, so they are coalesced.
 */
function assemble(text: string): binaryen.Module {
  const module = binaryen.parseText(text);
  module.setFeatures(MutableGlobals | NontrappingFPToInt | BulkMemory | BulkMemoryOpt | SignExt | SIMD128);
  module.runPasses(["coalesce-locals", "reorder-locals"]);
  return module;
}

function emit(module: WatModule, extraFields = ""): Uint8Array {
  const assembled = assemble(printWat(module, METER_FIELDS + MARK_FUNCTION + PATCH_FUNCTIONS + extraFields));
  if (!assembled.validate()) throw new Error("The metered QuickJS is not valid WebAssembly.");
  return assembled.emitBinary();
}

/**
 * The quickjs-emscripten binary, rewritten so that all its work costs fuel, and its memory and stack are bounded.
 * `debug` is the same binary with the debugger's hooks.
 */
export function meteredQuickJs(): { release: Uint8Array; debug: Uint8Array } {
  const path = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
  const stock = readFileSync(path);
  if (createHash("sha256").update(stock).digest("hex") !== PINNED_SHA256) {
    throw new Error(`${path} is not the pinned QuickJS binary. See "Upgrading QuickJS" in docs/architecture.md.`);
  }
  const original = parseWat(binaryen.readBinary(stock).emitStackIR());
  restoreNames(original, readFileSync(join(dirname(path), "emscripten-module.browser.mjs"), "utf8"));
  rewriteInterpreter(original);
  const hooked = assemble(printWat(original, addHooks(original) + VECTOR_FIELDS));

  // Printing the module again flattens the added code to one instruction per line, so it is metered and marked too.
  const module = parseWat(hooked.emitStackIR());
  meter(module, ALLOCATOR);
  markWrites(module);
  const release = emit(module);
  return { release, debug: emit(module, addDebugHooks(module)) };
}
