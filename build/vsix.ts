/** Packs the VS Code extension: `npm run vsix [FILE]`. The library must have been built. */
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "vite";
import { version } from "../package.json";
import { scriptTypes } from "../runtime/index";
import { sceneJsonSchema } from "../runtime/scene/index";
import manifest from "../vscode/manifest.json";

/** The files in dist/ that the command loads. The code cache is left out, since it suits only one version of Node. */
const COMMAND_FILE = /^(cli\.js|licenses\.md|(chunks\/)?[^/]+\.cjs|[^/]+\.(wasm|bin|json))$/;

const [{ name: PLUGIN }] = manifest.contributes.typescriptServerPlugins;

const writeJson = (path: string, value: object): void => writeFileSync(path, JSON.stringify(value, null, 2));

function bundle(entry: string, folder: string, entryFileNames: string): Promise<unknown> {
  return build({
    configFile: false,
    logLevel: "warn",
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir: folder,
      emptyOutDir: false,
      target: "es2023",
      license: { fileName: "licenses.md" },
      rolldownOptions: { external: ["vscode"], output: { format: "cjs", entryFileNames, comments: false } },
    },
  });
}

async function assemble(folder: string): Promise<void> {
  for (const name of ["README.md", "e2.language-configuration.json", "e2.tmLanguage.json"])
    cpSync(join("vscode", name), join(folder, name));
  cpSync("LICENSE", join(folder, "LICENSE"));
  for (const path of readdirSync("dist", { recursive: true, encoding: "utf8" }))
    if (COMMAND_FILE.test(path.replaceAll(sep, "/"))) cpSync(join("dist", path), join(folder, "dist", path));
  writeJson(join(folder, "scene.schema.json"), sceneJsonSchema());
  await bundle("vscode/extension/main.ts", folder, "extension.cjs");

  // The TypeScript server loads a plugin only from node_modules, and vsce packs that folder only for a dependency.
  const plugin = join(folder, "node_modules", PLUGIN);
  await bundle("vscode/typescript-plugin/main.ts", plugin, "index.js");
  writeFileSync(join(plugin, "tickchip.d.ts"), scriptTypes());
  writeJson(join(plugin, "package.json"), { name: PLUGIN, version });
  writeJson(join(folder, "package.json"), { ...manifest, version, dependencies: { [PLUGIN]: version } });
  // vsce warns unless this file exists, but the folder has nothing to leave out.
  writeFileSync(join(folder, ".vscodeignore"), "");
}

const folder = mkdtempSync(join(tmpdir(), "tickchip-vsix-"));
try {
  await assemble(folder);
  const packagePath = resolve(process.argv[2] ?? "tickchip.vsix");
  await createVSIX({ cwd: folder, packagePath, useYarn: false, allowMissingRepository: true });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
