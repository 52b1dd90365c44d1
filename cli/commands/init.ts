import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scriptTypes } from "../../runtime/index";
import { sceneJsonSchema } from "../../runtime/scene/index";
import { writeOutput } from "../files/output-files";
import { EXIT, type ExitCode, withFile } from "../terminal/exit";
import { say } from "../terminal/output";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

const TSCONFIG = {
  compilerOptions: {
    target: "esnext",
    module: "esnext",
    moduleResolution: "bundler",
    moduleDetection: "force",
    lib: ["es2023"],
    types: [],
    strict: true,
    allowJs: true,
    checkJs: true,
    allowImportingTsExtensions: true,
    isolatedModules: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

const VS_CODE = {
  "files.associations": { "*.scene.json": "jsonc" },
  "json.schemas": [{ fileMatch: ["*.scene.json"], url: "./scene.schema.json" }],
};

/** `root` is the package's folder. */
export function init(folder: string, root: URL): ExitCode {
  const starter = (name: string): string => readFileSync(new URL(`docs/starter/${name}`, root), "utf8");
  const files = {
    "hover.scene.json": starter("hover.scene.json"),
    "hover.ts": starter("hover.ts"),
    "tsconfig.json": json(TSCONFIG),
    "tickchip.d.ts": scriptTypes(),
    "scene.schema.json": json(sceneJsonSchema()),
    ".vscode/settings.json": json(VS_CODE),
  };
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    withFile(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
    const made = !withFile(path, () => lstatSync(path, { throwIfNoEntry: false }));
    if (made) writeOutput(path, text);
    say(made ? `made ${path}` : `kept ${path}, which was already there`);
  }
  const scene = join(folder, "hover.scene.json");
  say(`\nNext:\n  tickchip run ${scene}\n  tickchip edit ${folder}`);
  return EXIT.ok;
}
