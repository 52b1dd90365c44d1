import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { type Alias, build, type Plugin, type Rolldown } from "vite";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** The small libraries are bundled, since Node takes longer to find their files than to run a short scene. Of zod, users need only the types. */
const EXTERNAL = Object.keys(dependencies).filter((name) => name !== "zod");

/** V8 reads a file much faster if it is all ASCII. */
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

function emitTypes(): void {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const emit = { noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: ".", outDir: "dist/types" };
  const program = ts.createProgram(["runtime/index.ts"], {
    ...options,
    ...emit,
    types: [],
  });
  // With extensions, the declarations also resolve under `moduleResolution: nodenext`.
  program.emit(undefined, (path, text) =>
    ts.sys.writeFile(path, text.replace(/((?:from |import\()"\.[^"]*)"/g, '$1.js"')),
  );
}

function bundleForNode(external: string[], options: Rolldown.RolldownOptions, alias: Alias[] = []): Promise<unknown> {
  return build({
    configFile: false,
    logLevel: "warn",
    plugins: [ascii],
    resolve: { alias },
    ssr: { noExternal: true, external, resolve: { mainFields: ["module", "main"] } },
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

/** One file, but for what only some commands need, so that `cli/launch.ts` can start it from a cache. */
async function buildCommand(): Promise<void> {
  await bundleForNode(
    EXTERNAL.filter((name) => name !== "jolt-physics"),
    {
      input: { command: "cli/main.ts" },
      preserveEntrySignatures: "allow-extension",
      output: {
        format: "cjs",
        dynamicImportInCjs: false,
        entryFileNames: "[name].cjs",
        chunkFileNames: "chunks/[name].cjs",
        comments: false,
      },
    },
    [{ find: /^(jolt-physics|\.\.\/assets)$/, replacement: resolve("cli/from-files.ts") }],
  );
  const { e2LibraryJson, quickJsBinary } = await import("../runtime/assets");
  writeFileSync("dist/e2.json", e2LibraryJson());
  writeFileSync("dist/quickjs.wasm", quickJsBinary());
  // V8 caches only the functions that have run.
  const keepCache = `const { script } = await import("./dist/cli.js");
    process.on("exit", () => fs.writeFileSync("${CACHE}", script.createCachedData()));`;
  const words = ["run", "docs/starter/hover.ts", "--ticks", "50"];
  rmSync(CACHE, { force: true });
  execFileSync(process.execPath, ["--input-type=module", "-e", keepCache, ...words], { encoding: "utf8" });
}

export async function buildLibrary(): Promise<void> {
  for (const folder of ["dist/chunks", "dist/types"]) rmSync(folder, { recursive: true, force: true });
  await bundleForNode(EXTERNAL, {
    input: { index: "runtime/index.ts", cli: "cli/launch.ts", "tune-worker": "cli/tune-worker.ts" },
    output: { entryFileNames: "[name].js", chunkFileNames: "chunks/[name].js", comments: false },
  });
  chmodSync("dist/cli.js", 0o755);
  // The command has all the libraries that the other files have, so its list of licences is the one to keep.
  await buildCommand();
  appendFileSync("dist/licenses.md", `\n${readFileSync("runtime/generated/licenses.md", "utf8")}`);
  emitTypes();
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
      license: { fileName: "licenses.md" },
    },
  });
}
