import { chmodSync, copyFileSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { build } from "vite";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const isExternal = (id: string): boolean =>
  id.startsWith("node:") || Object.keys(dependencies).some((name) => id === name || id.startsWith(`${name}/`));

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
    build: {
      ssr: true,
      target: "es2023",
      emptyOutDir: false,
      rolldownOptions: {
        input: { index: "runtime/index.ts", cli: "cli/main.ts", "tune-worker": "cli/tune-worker.ts" },
        external: isExternal,
        output: { entryFileNames: "[name].js", chunkFileNames: "chunks/[name].js" },
      },
    },
  });
  chmodSync("dist/cli.js", 0o755);
  copyFileSync("runtime/generated/licenses.md", "dist/licenses.md");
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
