import { appendFileSync, chmodSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { build, type Plugin } from "vite";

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

export async function buildLibrary(): Promise<void> {
  for (const folder of ["dist/chunks", "dist/types"]) rmSync(folder, { recursive: true, force: true });
  await build({
    configFile: false,
    logLevel: "warn",
    plugins: [ascii],
    ssr: { noExternal: true, external: EXTERNAL, resolve: { mainFields: ["module", "main"] } },
    build: {
      ssr: true,
      license: { fileName: "licenses.md" },
      target: "es2023",
      emptyOutDir: false,
      rolldownOptions: {
        input: { index: "runtime/index.ts", cli: "cli/main.ts", "tune-worker": "cli/tune-worker.ts" },
        output: { entryFileNames: "[name].js", chunkFileNames: "chunks/[name].js", comments: false },
      },
    },
  });
  chmodSync("dist/cli.js", 0o755);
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
