// Packs the extension, and unpacks it where no package of the checkout can be found.
import { spawn } from "node:child_process";
import { on } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { ARGUMENTS } from "../../cli/dap/arguments";
import { sceneJsonSchema } from "../../runtime/scene/index";
import { execute, project, start } from "../support/cli";
import { connectClient } from "../support/dap";
import { clientOf } from "../support/lsp";

let extension;
let manifest;

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), "tickchip-extension-"));
  const vsix = join(folder, "a.vsix");
  const packed = await execute(".", process.execPath, ["--import", "tsx", "build/vsix.ts", vsix]);
  expect(packed).toMatchObject({ code: 0 });
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(vsix)))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  extension = join(folder, "extension");
  manifest = JSON.parse(readFileSync(join(extension, "package.json"), "utf8"));
  return () => rmSync(folder, { recursive: true });
});

test("the package has every file that its manifest names, and the current schema", () => {
  const paths = Array.from(JSON.stringify(manifest).matchAll(/"\.\/([^"]+)"/g), ([, path]) => path);
  expect(paths).toContain("extension.cjs");
  expect(paths.filter((path) => !existsSync(join(extension, path)))).toEqual([]);
  const [{ url }] = manifest.contributes.jsonValidation;
  expect(JSON.parse(readFileSync(join(extension, url), "utf8"))).toEqual(sceneJsonSchema());
});

test("the packed language server checks a script, and exits while its input is still open", async () => {
  const { child, exit } = start(project(), ["lsp", "--stdio"], join(extension, "dist/cli.js"));
  const client = clientOf(child.stdin, child.stdout);
  await client.request("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
  client.notify("textDocument/didOpen", { textDocument: { uri: "untitled:1", version: 1, text: "print(Nope)" } });
  expect((await client.diagnostics("untitled:1"))[0].message).toContain("Nope");
  await client.request("shutdown");
  client.notify("exit");
  expect((await exit)[0]).toBe(0);
});

test("the manifest describes each of the debug adapter's launch attributes", () => {
  const { properties } = manifest.contributes.debuggers[0].configurationAttributes.launch;
  // VS Code sets `noDebug` itself.
  expect([...Object.keys(properties), "noDebug"].sort()).toEqual(Object.keys(ARGUMENTS.launch.shape).sort());
});

test.each([
  ["a.e2", "@persist N\nN++\n"],
  ["a.ts", "onTick(() => {\n  print(1);\n});\n"],
])("the packed debug adapter stops at a breakpoint in %s", async (name, text) => {
  const folder = project({ [name]: text });
  const { child } = start(folder, ["dap"], join(extension, "dist/cli.js"));
  const session = connectClient(folder, child.stdin, child.stdout);
  await session.launch(name);
  await session.setBreakpoints(name, [{ line: 2 }]);
  expect(await session.go("configurationDone")).toBe(`breakpoint ${name}:2`);
});

/** Opens a file in a TypeScript server that has the plugin, as VS Code does, and returns the codes of its errors. */
async function typeErrorsOf(files, name) {
  const folder = project(files);
  const [{ name: plugin }] = manifest.contributes.typescriptServerPlugins;
  const child = spawn(
    process.execPath,
    [
      resolve("node_modules/typescript/lib/tsserver.js"),
      ...["--useNodeIpc", "--disableAutomaticTypingAcquisition", "--useInferredProjectPerProjectRoot"],
      ...["--globalPlugins", plugin, "--pluginProbeLocations", extension],
    ],
    { stdio: ["ignore", "ignore", "inherit", "ipc"] },
  );
  onTestFinished(() => child.kill());
  const file = join(folder, name);
  child.send({ seq: 1, type: "request", command: "open", arguments: { file, projectRootPath: folder } });
  child.send({ seq: 2, type: "request", command: "semanticDiagnosticsSync", arguments: { file } });
  for await (const [{ request_seq, body }] of on(child, "message"))
    if (request_seq === 2) return body.map(({ code }) => code);
}

// TypeScript's codes for a value of the wrong type, and for an unknown name.
const [WRONG_TYPE, UNKNOWN_NAME] = [2322, 2304];
const USES_API = "export const text: string = tickInterval();\nexport const untyped = (x) => x;\n";

test.each([
  ["calls onTick", { "a.ts": `${USES_API}onTick(() => {});` }, "a.ts"],
  ["is under a scene's folder", { "a.scene.json": {}, "lib/a.ts": USES_API }, "lib/a.ts"],
])("a script that %s gets the script API's types", async (_, files, name) => {
  expect(await typeErrorsOf(files, name)).toEqual([WRONG_TYPE]);
});

test.each([
  ["is far from any scene", { "a.ts": USES_API, "other/a.scene.json": {} }],
  ["imports a package", { "a.ts": `import "three";\n${USES_API}`, "a.scene.json": {} }],
  ["has a tsconfig.json", { "a.ts": USES_API, "a.scene.json": {}, "tsconfig.json": {} }],
])("a file that %s is left alone", async (_, files) => {
  expect(await typeErrorsOf(files, "a.ts")).toContain(UNKNOWN_NAME);
});
