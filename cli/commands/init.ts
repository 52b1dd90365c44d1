import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scriptTypes } from "../../runtime/index";
import { SCRIPT_COMPILER_OPTIONS } from "../../runtime/languages/typescript/index";
import { sceneJsonSchema } from "../../runtime/scene/index";
import { writeOutput } from "../files/output-files";
import { EXIT, type ExitCode, withFileErrors } from "../terminal/exit";
import { print, printNextSteps } from "../terminal/output";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** A tsconfig.json names its enum options, and has no `allowNonTsExtensions`. */
const TSCONFIG = {
  compilerOptions: {
    ...SCRIPT_COMPILER_OPTIONS,
    target: "esnext",
    module: "esnext",
    moduleResolution: "bundler",
    moduleDetection: "force",
    lib: ["es2023"],
    allowNonTsExtensions: undefined,
  },
};

const VS_CODE = {
  "files.associations": { "*.scene.json": "jsonc" },
  "json.schemas": [{ fileMatch: ["*.scene.json"], url: "./scene.schema.json" }],
};

export function init(folder: string, packageRoot: URL): ExitCode {
  const starter = (name: string): string => readFileSync(new URL(`docs/starter/${name}`, packageRoot), "utf8");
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
    withFileErrors(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
    const isNew = !withFileErrors(path, () => lstatSync(path, { throwIfNoEntry: false }));
    if (isNew) writeOutput(path, text);
    print(isNew ? `made ${path}` : `kept ${path}, which was already there`);
  }
  printNextSteps(join(folder, "hover.scene.json"), folder);
  return EXIT.ok;
}
