#!/usr/bin/env node
/**
 * Starts the command from V8's own cache of its compiled code, which Node 20 does not keep by itself. The build writes
 * the cache. Another version of Node refuses it, and compiles the code as usual.
 */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

// Node does not exit while it optimises the script engine, which takes longer than a short run. So let that wait for a
// long one. And check each function of the binaries only when it is first called.
setFlagsFromString("--wasm-tiering-budget=400000000");
setFlagsFromString("--wasm-lazy-validation");

const filename = fileURLToPath(new URL("command.cjs", import.meta.url));
const cache = `${filename}.cache`;
const code = readFileSync(filename, "latin1");

export const script = new Script(`(function (module, exports, require, __filename, __dirname) {${code}\n})`, {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});

// The command's other files require this one, and must not start it again.
const require = createRequire(filename);
const command = { exports: {}, loaded: true };
require.cache[filename] = command as NodeJS.Module;
script.runInThisContext()(command, command.exports, require, filename, dirname(filename));
