import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Alias, build, type Plugin, type Rolldown } from "vite";
import { buildEmbeddedEditor } from "./embedded-editor";

const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/**
 * Only the package's dependencies and peers stay external. The rest are bundled, since Node takes longer to resolve
 * their files than to run a short scene.
 */
const EXTERNAL = Object.keys({ ...dependencies, ...peerDependencies });

/** V8 parses a file much faster if it is all ASCII. */
const ascii: Plugin = {
  name: "ascii",
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle))
      if (chunk.type === "chunk")
        chunk.code = chunk.code.replace(
          /[\u0080-\uffff]/g,
          (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
        );
  },
};

/** Appends the licences of the libraries that earlier build stages rewrote, which the bundler cannot detect. */
const addBuiltLicences = (folder: string): void =>
  appendFileSync(`${folder}/licenses.md`, `\n${readFileSync("runtime/generated/licenses.md", "utf8")}`);

/** `conditions` chooses among the builds that a package exports. The default takes the one for Node. */
function bundleForNode(
  options: Rolldown.RolldownOptions,
  alias: Alias[] = [],
  conditions?: string[],
): Promise<unknown> {
  return build({
    configFile: false,
    logLevel: "warn",
    plugins: [ascii],
    resolve: { alias: [...alias, { find: /^fflate$/, replacement: "fflate/browser" }] },
    ssr: { noExternal: true, external: EXTERNAL, resolve: { mainFields: ["module", "main"], conditions } },
    build: {
      ssr: true,
      license: { fileName: "licenses.md" },
      target: "es2023",
      emptyOutDir: false,
      rolldownOptions: options,
    },
  });
}

const CACHE = "dist/command.cjs.cache";
const WARM_UP = "node_modules/.cache/tickchip/warm-up.scene.json";

/**
 * Bundles the command into one file, which `cli/launch.ts` starts from a code cache. Code that only some commands need
 * goes into separate chunks.
 */
async function buildCommand(): Promise<void> {
  await bundleForNode(
    {
      input: { command: "cli/main.ts" },
      preserveEntrySignatures: "allow-extension",
      output: {
        format: "cjs",
        dynamicImportInCjs: false,
        entryFileNames: "[name].cjs",
        chunkFileNames: "chunks/[name].cjs",
        comments: false,
        topLevelVar: false,
      },
    },
    [{ find: /^\..*\/assets$/, replacement: resolve("cli/disk-assets.ts") }],
  );
  const { e2LibraryJson, quickJsBinary, templateBytes } = await import("../runtime/sandbox/assets");
  writeFileSync("dist/e2.json", e2LibraryJson());
  writeFileSync("dist/quickjs.wasm", quickJsBinary());
  writeFileSync("dist/template.bin", templateBytes());
  writeFileSync("dist/jolt.wasm", (await import("../engine/jolt/assets")).joltBinary());
  // V8 caches only the functions that have run.
  const writeCache = `const { script } = await import("./dist/cli.js");
    process.on("exit", () => fs.writeFileSync("${CACHE}", script.createCachedData()));`;
  const chips = {
    first: { on: "base", source: readFileSync("scripts/hover/hover.ts", "utf8") },
    second: { on: "base", source: readFileSync("scripts/e2-hover/e2-hover.e2", "utf8"), language: "e2" },
  };
  writeFileSync(
    WARM_UP,
    JSON.stringify({ version: 1, bodies: { base: { box: [24, 24, 24], pos: [0, 0, 50] } }, chips }),
  );
  const args = ["run", WARM_UP, "--ticks", "50"];
  rmSync(CACHE, { force: true });
  execFileSync(process.execPath, ["--input-type=module", "-e", writeCache, ...args], { encoding: "utf8" });
}

export async function buildLibrary(): Promise<void> {
  rmSync("dist/chunks", { recursive: true, force: true });
  // The entries are bundled together so that they share their modules: the sandbox, the error classes and each `Api`.
  await bundleForNode(
    {
      input: {
        index: "runtime/index.ts",
        chips: "runtime/standalone/index.ts",
        rapier: "runtime/rapier/index.ts",
        cli: "cli/launch.ts",
        "tune-worker": "cli/commands/tune-worker.ts",
      },
      output: {
        entryFileNames: "[name].js",
        chunkFileNames: "chunks/[name].js",
        comments: false,
        topLevelVar: false,
        // Only local variables and private members get short names, so that a stack trace stays readable.
        minify: { compress: false, mangle: { toplevel: false, keepNames: true }, codegen: { removeWhitespace: false } },
      },
    },
    [],
    // The library also runs in a browser, so it must not get a package's build for Node.
    ["module"],
  );
  chmodSync("dist/cli.js", 0o755);
  // The command's bundle contains every library that the other bundles do, so its list of licences is the one to keep.
  await buildCommand();
  addBuiltLicences("dist");
}

export async function buildEditor(): Promise<void> {
  await build({
    configFile: false,
    logLevel: "error",
    root: "editor",
    base: "./",
    worker: { format: "es" },
    build: {
      target: "es2023",
      outDir: resolve("dist/editor"),
      emptyOutDir: true,
      reportCompressedSize: false,
      license: { fileName: "licenses.md" },
    },
  });
  addBuiltLicences("dist/editor");
  await buildEmbeddedEditor();
}
