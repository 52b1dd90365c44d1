/** Builds "tickchip/editor": a small module for the game's page, and the packed scripts that it loads into an iframe. */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin, type Rolldown } from "vite";

const APP_ASSETS = "dist/editor/assets";
const PACKED = "\0packed:";

/** The page gives Monaco its workers. Vite would otherwise bundle each worker that Monaco names as its default. */
const withoutDefaultWorkers: Plugin = {
  name: "without-default-workers",
  enforce: "pre",
  transform: {
    filter: { id: /monaco-editor/, code: "import.meta.url" },
    handler: (code) => code.replaceAll("import.meta.url", "location.href"),
  },
};

/** One classic script, which also installs its style sheet. The icon font is inline in that sheet. */
async function frameScript(): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "error",
    plugins: [withoutDefaultWorkers],
    build: {
      target: "es2023",
      write: false,
      reportCompressedSize: false,
      lib: { entry: "editor/embed/frame/frame.tsx", formats: ["iife"], name: "tickchipFrame" },
    },
  })) as Rolldown.RolldownOutput[];
  const css = output.flatMap((file) => (file.type === "asset" && file.fileName.endsWith(".css") ? file.source : []));
  const style = `Object.assign(document.createElement("style"), { textContent: ${JSON.stringify(css.join(""))} })`;
  return `document.head.append(${style});\n${output[0].code}`;
}

/** The app's build has already bundled each worker into one file. */
function workerScript(name: string): Buffer {
  const file = readdirSync(APP_ASSETS).find((each) => each.startsWith(`${name}-`));
  if (!file) throw new Error(`${APP_ASSETS} has no bundle of ${name}.`);
  return readFileSync(`${APP_ASSETS}/${file}`);
}

const packedScripts: Plugin = {
  name: "packed-scripts",
  enforce: "pre",
  resolveId: (id) => (id.endsWith("?packed") ? PACKED + basename(id).replace(/(\.tsx?)?\?packed$/, "") : undefined),
  async load(id) {
    if (!id.startsWith(PACKED)) return undefined;
    const name = id.slice(PACKED.length);
    const script = name === "frame" ? await frameScript() : workerScript(name);
    return `export default "${gzipSync(script).toString("base64")}";`;
  },
};

/** Runs after the app's build. */
export async function buildEmbeddedEditor(): Promise<void> {
  rmSync("dist/embed", { recursive: true, force: true });
  await build({
    configFile: false,
    logLevel: "error",
    plugins: [packedScripts],
    build: {
      target: "es2023",
      outDir: resolve("dist"),
      emptyOutDir: false,
      minify: false,
      reportCompressedSize: false,
      lib: { entry: "editor/embed/index.ts", formats: ["es"] },
      rolldownOptions: {
        output: {
          entryFileNames: "editor.js",
          chunkFileNames: ({ name }) => `embed/${name.replace(/^.*packed./, "tickchip-")}.js`,
          comments: false,
        },
      },
    },
  });
}
