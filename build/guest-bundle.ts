import { build, type Rolldown } from "vite";
import { inlineStubs } from "./inline-stubs";

/** Statements that define `entries`, an object with the module's exports. */
async function bundle(entry: string): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    // Left to read the TypeScript itself, the bundler inlines the protocol's enumerations.
    oxc: false,
    plugins: [{ name: "inline-stubs", transform: inlineStubs }],
    build: {
      write: false,
      target: "es2023",
      minify: true,
      lib: { entry, formats: ["iife"], name: "entries" },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** The script API as one expression: a function of the bridge, which returns the entry points. */
export const guestBundle = async (): Promise<string> =>
  `(function(hostFunction,sharedBuffer){"use strict";${await bundle("runtime/guest/main.ts")};return entries})`;

/** An expression for the function with which the debugger formats values. */
export const formatterBundle = async (): Promise<string> =>
  `(function(){"use strict";${await bundle("runtime/guest/debug/format.ts")};return entries.format})()`;
