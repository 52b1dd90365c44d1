import { build, type Rolldown } from "vite";
import { inlineStubs } from "./inline-stubs";

/** The script API as one expression: a function of the bridge, which returns the entry points. */
export async function guestBundle(): Promise<string> {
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
      lib: { entry: "runtime/guest/main.ts", formats: ["iife"], name: "entries" },
    },
  })) as Rolldown.RolldownOutput[];
  return `(function(hostFunction,sharedBuffer){"use strict";${output[0].code};return entries})`;
}
