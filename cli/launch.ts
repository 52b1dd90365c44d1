#!/usr/bin/env node
/**
 * Starts the command from a V8 code cache, which Node 20 does not keep by itself. The build writes the cache. Any other
 * version of Node rejects the cache, and compiles the code as usual.
 */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

// Node does not exit while V8 optimises the QuickJS wasm, which takes longer than a short simulation. A large tiering
// budget limits that work to long simulations. Lazy validation checks each wasm function at its first call.
setFlagsFromString("--wasm-tiering-budget=400000000");
setFlagsFromString("--wasm-lazy-validation");

const filename = fileURLToPath(new URL("command.cjs", import.meta.url));
const cache = `${filename}.cache`;
const code = readFileSync(filename, "latin1");

export const script = new Script(`(function (module, exports, require, __filename, __dirname) {${code}\n})`, {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

// The command's lazy chunks require `command.cjs`. The cache entry keeps that from starting the command again.
const require = createRequire(filename);
const command = { exports: {}, loaded: true };
require.cache[filename] = command as NodeJS.Module;
script.runInThisContext()(command, command.exports, require, filename, dirname(filename));
