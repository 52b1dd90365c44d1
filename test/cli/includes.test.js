import { expect, test } from "vitest";
import { project, tickchip } from "../support/cli";
import { serviceFor } from "../support/e2-service";

async function verdicts(files, ...paths) {
  const { stdout } = await tickchip(project(files), "check", ...paths, "--json");
  return Object.fromEntries(
    JSON.parse(stdout).map(({ file, ok, problems }) => [file, ok || problems.map(({ line }) => line)]),
  );
}

test("check fails every file that depends on a broken file", async () => {
  const files = {
    "a.scene.json": '{ "version": 1,\n\n"chips": { "a": { "script": "main.e2" } } }',
    "main.e2": '#include "fine"\n#include "middle"',
    "fine.e2": "print(1)",
    "middle.e2": '\n\n#include "broken"',
    "broken.e2": "\n\n\nprint(1 +)",
    "main.ts": '\nimport "./middle";',
    "middle.ts": 'import "./broken";',
    "broken.ts": "onTick(() => {\n  print(1;\n});",
  };
  expect(await verdicts(files, "a.scene.json", "main.ts")).toEqual({
    "a.scene.json": [3],
    "main.e2": [2],
    "fine.e2": true,
    "middle.e2": [3],
    "broken.e2": [4],
    "main.ts": [2],
    "middle.ts": [1],
    "broken.ts": [2],
  });
});

test("an error in one file does not hide a syntax error in a later one", async () => {
  const files = {
    "main.e2": '#include "one"\n#include "two"',
    "one.e2": "print(1 +)",
    "two.e2": "\nprint(1 +)",
    "main.ts": 'import "./two";\nlet a = ;',
    "two.ts": "\n\nlet b = ;",
  };
  expect(await verdicts(files, ".")).toMatchObject({ "main.e2": [1, 2], "two.e2": [2], "main.ts": [2], "two.ts": [3] });
});

test("run, check and the editor find an include whose folder, name and extension differ in letter case", async () => {
  const files = { "tanks/main.txt": '@persist Gain\n#include "Lib/pd"\nprint(Gain)', "lib/PD.TXT": "Gain += 6 * 7" };
  const run = await tickchip(project(files), "run", "tanks/main.txt", "--ticks", "0", "--json");
  expect(JSON.parse(run.stdout).chips.chip.log).toEqual(["42"]);
  expect(await verdicts(files, ".")).toEqual({ "tanks/main.txt": true, "lib/PD.TXT": true });
  // The included file has no error only as a part of its includer, which declares Gain.
  const service = serviceFor(files);
  const errors = Object.keys(files).flatMap((path) =>
    service.diagnostics(path).filter(({ severity }) => severity === "error"),
  );
  expect(errors).toEqual([]);
  expect(service.definition("lib/PD.TXT", { line: 1, column: 1 })).toMatchObject([{ file: "tanks/main.txt" }]);
});
