import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { dependenciesOf } from "../../editor/project/dependencies";
import { readImport } from "../../editor/transfer/archive";

const loose = (files) => Object.entries(files).map(([name, text]) => new File([text], name));
const zipped = (name, files) => [
  new File([zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])))], name),
];
const sceneWith = (chip, rest) => JSON.stringify({ version: 1, chips: { c: chip }, ...rest });
const MAIN = '@name Main\n#include "lib/pd"';

test.each([
  [
    "loose E2 files",
    loose({ "pd.txt": '#include "lib/util"', "util.txt": "", "main.txt": MAIN }),
    ["main.txt", "lib/pd.txt", "lib/util.txt"],
  ],
  [
    "a loose scene with its modules and model",
    loose({
      "a.ts": 'import "./b";',
      "b.ts": "",
      "rock.obj": "",
      "s.scene.json": sceneWith({ script: "src/a.ts" }, { bodies: { rock: { mesh: "models/rock.obj" } } }),
    }),
    ["s.scene.json", "models/rock.obj", "src/a.ts", "src/b.ts"],
  ],
  ["loose modules", loose({ "gains.ts": "", "main.ts": 'import "./gains";' }), ["main.ts", "gains.ts"]],
  [
    "a zip with backslashes",
    zipped("x.zip", { "lib\\": "", "lib\\pd.txt": "", "main.txt": MAIN }),
    ["main.txt", "lib/pd.txt"],
  ],
  ["a zip with .TXT files", zipped("x.ZIP", { "LIB/PD.TXT": "", "MAIN.TXT": MAIN }), ["MAIN.TXT", "LIB/PD.TXT"]],
  [
    "a zip of a folder, from a Mac",
    zipped("x.zip", { "x/lib/pd.txt": "", "x/main.txt": MAIN, "__MACOSX/x/._main.txt": "" }),
    ["main.txt", "lib/pd.txt"],
  ],
  [
    "a zip of a folder that an include names",
    zipped("x.zip", { "lib/pd.txt": "", "lib/main.txt": MAIN }),
    ["lib/main.txt", "lib/pd.txt"],
  ],
  [
    "a zip with several scenes, downloaded twice",
    zipped("b (1).zip", { "a.scene.json": "", "b.scene.json": "" }),
    ["b.scene.json", "a.scene.json"],
  ],
  [
    "a zip with a scene in a subfolder",
    zipped("x.zip", { "old/a.scene.json": "", "z.scene.json": "" }),
    ["z.scene.json", "old/a.scene.json"],
  ],
])(
  "the import of %s puts each file at the path that refers to it, and chooses the entry",
  async (_, chosen, [main, ...rest]) => {
    const { files, entry, skipped } = await readImport(chosen);
    expect([entry, Object.keys(files).sort(), skipped]).toEqual([main, [main, ...rest].sort(), []]);
  },
);

test("a damaged zip file is rejected, and the error names it", async () => {
  await expect(readImport([new File(["no zip"], "a.zip")])).rejects.toThrow("a.zip is damaged");
});

const OTHERS = { "gains.ts": "", "lib/pd.txt": "", "private.ts": "" };

test.each([
  ["a syntax error", "a.ts", 'import type { G } from "./gains";\nprint((;', ["gains.ts"]],
  ["an E2 syntax error", "a.txt", 'if (\n#include "lib/pd"', ["lib/pd.txt"]],
  ["an inline script", "a.scene.json", sceneWith({ source: '#include "lib/pd"', language: "e2" }), ["lib/pd.txt"]],
  ["a misspelt key", "a.scene.json", sceneWith({ scirpt: "gains.ts" }), ["gains.ts"]],
])("the files of an entry with %s are found, and no others", (_, entry, text, wanted) => {
  const { used, isComplete } = dependenciesOf(entry, { ...OTHERS, [entry]: text });
  expect([[...used], isComplete]).toEqual([wanted, true]);
});

test.each([
  ["a.ts", 'import { P } from "./gains;'],
  ["a.ts", 'import { P } from "gains";'],
  ["a.txt", '#include "lib/pid"'],
  ["a.scene.json", sceneWith({ script: "gains" })],
  ["a.scene.json", '{ "chips": { "c": { "script": gains.ts } } }'],
])("the dependencies of %s are incomplete if it contains %s", (entry, text) => {
  expect(dependenciesOf(entry, { ...OTHERS, [entry]: text }).isComplete).toBe(false);
});
