import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { swapNearPointers } from "../runtime/sandbox/pointer-filter";
import { runStage, type Stage } from "./stage";

const GENERATED = "runtime/generated";
const HOST_CALLS = `${GENERATED}/host-calls.ts`;

/** The folders whose files may use `defineCall`. */
const CALL_FOLDERS = [
  "runtime/chip",
  "runtime/api",
  "runtime/bodies",
  "runtime/drawing",
  "runtime/sharing",
  "runtime/world",
];

function generate(file: string, constants: Record<string, string>, folder = GENERATED): void {
  const lines = Object.entries(constants).map(
    ([name, text]) => `export const ${name}: string = ${JSON.stringify(text)};\n`,
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${file}`, lines.join(""));
}

/** Base64 hides a binary's patterns from gzip, so a binary that is deflated first makes a smaller download. */
const deflatedBase64 = (bytes: Uint8Array): string => deflateRawSync(bytes, { level: 9 }).toString("base64");

// Each stage imports its own tools, so that a build with nothing to do is quick.
const STAGES: Stage[] = [
  {
    name: "physics",
    inputs: ["build/jolt.ts", "engine/jolt/capacity.ts"],
    output: "engine/generated/jolt.js",
    async run() {
      const { JOLT_TYPES, singleThreadedJolt } = await import("./jolt");
      const { loader, binary } = singleThreadedJolt();
      generate("jolt-binary.ts", { JOLT_BASE64: binary.toString("base64") }, "engine/generated");
      writeFileSync("engine/generated/jolt.d.ts", JOLT_TYPES);
      writeFileSync("engine/generated/jolt.js", loader);
    },
  },
  {
    name: "sandbox",
    inputs: ["build/quickjs", "runtime/protocol/index.ts", "runtime/sandbox/layout.ts", "runtime/debug/heap-layout.ts"],
    output: `${GENERATED}/quickjs.ts`,
    async run() {
      const { meteredQuickJs } = await import("./quickjs/binary");
      const { release, debug } = meteredQuickJs();
      generate("debug-quickjs.ts", { DEBUG_QUICKJS_DEFLATED: deflatedBase64(debug) });
      generate("quickjs.ts", { QUICKJS_DEFLATED: deflatedBase64(release) });
    },
  },
  {
    name: "transpiler",
    inputs: ["build/transpiler.ts"],
    output: `${GENERATED}/transpiler.js`,
    async run() {
      const { meteredTranspiler, TRANSPILER_TYPES } = await import("./transpiler");
      const { code, licences } = await meteredTranspiler();
      const engineLicence = readFileSync("node_modules/@jitl/quickjs-wasmfile-release-sync/LICENSE", "utf8");
      const physicsLicence = readFileSync("node_modules/jolt-physics/LICENSE", "utf8");
      writeFileSync(`${GENERATED}/transpiler.js`, code);
      writeFileSync(`${GENERATED}/transpiler.d.ts`, TRANSPILER_TYPES);
      writeFileSync(
        `${GENERATED}/licenses.md`,
        `${licences}\n## QuickJS and quickjs-emscripten\n\n${engineLicence}\n## Jolt Physics\n\n${physicsLicence}`,
      );
    },
  },
  {
    name: "host calls",
    inputs: ["build/host-calls.ts", ...CALL_FOLDERS],
    output: HOST_CALLS,
    run: async () => writeFileSync(HOST_CALLS, await (await import("./host-calls")).hostCallsModule(CALL_FOLDERS)),
  },
  {
    name: "debugger's formatter",
    inputs: ["build/guest-bundle.ts", "runtime/guest/debug"],
    output: `${GENERATED}/debug-formatter.ts`,
    async run() {
      const { formatterBundle } = await import("./guest-bundle");
      generate("debug-formatter.ts", { DEBUG_FORMATTER: await formatterBundle() });
    },
  },
  {
    name: "script API",
    inputs: ["build/script-api.ts", "runtime/guest"],
    output: `${GENERATED}/api.ts`,
    async run() {
      const { helpEntries, readScriptApi, scriptDeclarations } = await import("./script-api");
      const api = readScriptApi();
      const types = scriptDeclarations(api);
      generate("help.ts", { API_HELP: JSON.stringify(helpEntries(api)) });
      generate("api.ts", { API_TYPES: types });
      writeFileSync(`${GENERATED}/script-globals.d.ts`, types);
    },
  },
  {
    name: "E2 library",
    inputs: [
      "build/e2-library.ts",
      "build/e2-code.ts",
      "runtime/languages/e2/library",
      "runtime/languages/e2/compiler/types.ts",
      "runtime/guest",
      "runtime/protocol",
      "build/inline-stubs.ts",
      HOST_CALLS,
    ],
    output: `${GENERATED}/e2.ts`,
    async run() {
      const { e2Library } = await import("./e2-library");
      const apiTypes = readFileSync(`${GENERATED}/script-globals.d.ts`, "utf8");
      const { library, manuals, installer } = e2Library(apiTypes);
      generate("e2-manuals.ts", { E2_MANUALS: JSON.stringify(manuals) });
      generate("e2-code.ts", { E2_CODE: JSON.stringify(installer) });
      generate("e2.ts", { E2_LIBRARY: JSON.stringify(library) });
    },
  },
  {
    name: "template",
    inputs: ["build", "runtime/guest", "runtime/protocol", "runtime/sandbox", HOST_CALLS, `${GENERATED}/e2-code.ts`],
    output: `${GENERATED}/template.ts`,
    async run() {
      const [{ guestBundle }, { makeTemplate }] = [await import("./guest-bundle"), await import("./template")];
      const { QUICKJS_DEFLATED } = await import("../runtime/generated/quickjs");
      const { E2_CODE } = await import("../runtime/generated/e2-code");
      const binary = inflateRawSync(Buffer.from(QUICKJS_DEFLATED, "base64"));
      const { bytes, ...addresses } = await makeTemplate(binary, await guestBundle(), JSON.parse(E2_CODE));
      generate("template-addresses.ts", { TEMPLATE_ADDRESSES: JSON.stringify(addresses) });
      generate("template.ts", { TEMPLATE_DEFLATED: deflatedBase64(swapNearPointers(bytes)) });
    },
  },
  {
    // A save's exact layer opens only in a build that has the same hash.
    name: "build hash",
    inputs: [
      "build",
      "engine",
      ...readdirSync("runtime").flatMap((name) => (name === "generated" ? [] : `runtime/${name}`)),
      `${GENERATED}/quickjs.ts`,
      `${GENERATED}/template.ts`,
    ],
    output: `${GENERATED}/build-hash.ts`,
    run: async (digest) => generate("build-hash.ts", { BUILD_HASH: digest }),
  },
  {
    name: "library",
    inputs: ["build", "engine", "runtime", "cli", "package.json"],
    output: "dist/cli.js",
    run: async () => (await import("./bundles")).buildLibrary(),
  },
  {
    name: "declarations",
    inputs: ["build", "engine", "runtime", "editor"],
    output: "dist/index.d.ts",
    run: async () => (await import("./declarations")).buildDeclarations(),
  },
  {
    name: "editor",
    inputs: ["build", "engine", "runtime", "editor", "scripts"],
    output: "dist/editor/index.html",
    run: async () => (await import("./bundles")).buildEditor(),
  },
];

// With a stage's name as the argument, the build stops after that stage.
for (const stage of STAGES) {
  await runStage(stage);
  if (stage.name === process.argv[2]) break;
}
