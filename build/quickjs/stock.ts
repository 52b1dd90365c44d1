import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import binaryen from "binaryen";
import { checkLayout, checkOpcodeCount } from "./layout-checks";
import { restoreNames } from "./names";
import { parseWat, type WatModule } from "./wat";

const PINNED_SHA256 = "105c3bed22d457e43e3d1c3c1c6959fda62a8fe06f0fc8a985303c3a2be72232";

const UPGRADE_HINT = 'See "Upgrading" in docs/quickjs.md.';

/** The files of quickjs-emscripten's build of QuickJS. */
export interface StockQuickJs {
  readonly path: string;
  readonly binary: Uint8Array;
  /** The JavaScript that loads the binary, and knows the real names of its minified imports and exports. */
  readonly loader: string;
}

export function readStock(
  path = createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm"),
): StockQuickJs {
  const loader = readFileSync(join(dirname(path), "emscripten-module.browser.mjs"), "utf8");
  return { path, binary: readFileSync(path), loader };
}

/** Finds and names the patch sites. Returns a line for each signature or layout check that fails. */
export function findSites(module: WatModule, loader: string): string[] {
  // Some signatures refer to opcodes, so a wrong list is reported first.
  const problems = [...checkOpcodeCount(module), ...restoreNames(module, loader)];
  return problems.length > 0 ? problems : checkLayout(module);
}

/**
 * The stock binary as text, with its patch sites named. Throws if a site is not found. Also throws for a binary that is
 * not the pinned one, because signatures cannot show that the code around the sites still behaves as the patches assume.
 */
export function disassemble({ path, binary, loader }: StockQuickJs, pinned = PINNED_SHA256): WatModule {
  const module = parseWat(binaryen.readBinary(binary).emitStackIR());
  const problems = findSites(module, loader);
  const digest = createHash("sha256").update(binary).digest("hex");
  if (digest !== pinned) problems.unshift(`The file is not the pinned binary. Its SHA-256 is ${digest}.`);
  if (problems.length === 0) return module;
  throw new Error(
    [`QuickJS cannot be patched: ${path}`, ...problems.map((line) => `- ${line}`), UPGRADE_HINT].join("\n"),
  );
}
