import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, start, startEditor, tickchip } from "../support/cli";

const sceneFor = (script) => ({
  version: 1,
  bodies: { base: { box: [8, 8, 8] } },
  chips: { chip: { script, on: "base" } },
  expect: [{ signal: "base.pos.x", max: 1 }],
});

const MIXED = {
  "notes.txt": "Buy milk, and #include eggs.\n@bob knows",
  "main.txt": '@name Main\nShared = 1\n#include "lib/first"\n# #include "notes"',
  "lib/first.txt": "Shared++",
  "a.scene.json": sceneFor("plain.txt"),
  "plain.txt": "print(1)",
};
const SCRIPTS = ["a.scene.json", "lib/first.txt", "main.txt", "plain.txt"];

test("check finds the .txt files that are E2, and checks an included file as part of its includer", async () => {
  const { code, stdout } = await tickchip(project(MIXED), "check", ".", "--json");
  expect([
    code,
    JSON.parse(stdout)
      .map(({ file }) => file)
      .sort(),
  ]).toEqual([0, SCRIPTS]);
});

test("check accepts any .txt file by name, and reports each missing function at its location", async () => {
  const { code, stdout } = await tickchip(project({ "a.txt": "nosuchthing()\n\n  norsuchother(1)" }), "check", "a.txt");
  expect(code).toBe(1);
  expect(stdout).toMatch(/^a\.txt:1:1: .* nosuchthing\(\)\.\na\.txt:3:3: .* norsuchother\(number\)\.\n/);
});

test("check reports every error and warning of an E2 script, and only errors fail it", async () => {
  const folder = project({ "broken.e2": 'print(1 +)\nprint(vec() * "s")\nlet A = 1', "old.e2": "runOnTick(1)" });
  const broken = await tickchip(folder, "check", "broken.e2");
  expect(broken.code).toBe(1);
  expect(broken.stdout).toMatch(
    /^broken.e2:1:10: .*\nbroken.e2:2:13: .*\nbroken.e2:3:5: warning: .*\n1 file checked, 2 problems, 1 warning\n$/,
  );
  const old = await tickchip(folder, "check", "old.e2", "--json");
  const warnings = [{ line: 1, column: 1, message: expect.stringContaining("deprecated") }];
  expect([old.code, JSON.parse(old.stdout)]).toEqual([0, [{ file: "old.e2", ok: true, problems: [], warnings }]]);
});

test("the editor's server neither lists nor overwrites plain text, and keeps listing a .txt file that it has saved", async () => {
  const folder = project(MIXED);
  const address = await startEditor(folder, ["."]);
  const names = async () => Object.keys((await (await fetch(`${address}api/project`)).json()).files);
  const save = (body) => fetch(`${address}api/file`, { method: "PUT", body: JSON.stringify(body) });
  expect(await names()).toEqual(SCRIPTS);
  const refused = await save({ path: "notes.txt", text: "", base: null });
  expect([refused.status, await refused.text()]).toEqual([400, expect.not.stringContaining("milk")]);
  expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe(MIXED["notes.txt"]);
  await save({ path: "z.txt", text: "", base: null });
  await save({ path: "main.txt", text: "", base: MIXED["main.txt"] });
  expect(await names()).toEqual([...SCRIPTS, "z.txt"]);
});

test("a script without a scene includes from its own folder, then from its parents up to the working directory", async () => {
  const folder = project({
    "e2/sub/a.txt": '#include "own/x"\n#include "lib/y"',
    "e2/sub/own/x.txt": '#include "own/z"',
    "e2/sub/own/z.txt": 'print("near")',
    "e2/lib/y.txt": 'print("far")\nerror("stop")',
  });
  const { stdout } = await tickchip(folder, "run", "e2/sub/a.txt", "--ticks", "1");
  expect(stdout).toMatch(/near[\s\S]*far/);
  expect(stdout).toContain("e2/lib/y.txt:2");
  const below = await tickchip(join(folder, "e2/sub"), "run", "a.txt", "--ticks", "1");
  expect(below.stdout).toContain('Cannot include "lib/y"');
});

test("E2 includes nothing from outside the working directory, and TypeScript imports nothing from above its folder", async () => {
  const folder = project({
    "secret.txt": 'print("leak" + "ed")',
    "in/sub/dots.txt": '#include "../../secret"',
    "in/sub/link.txt": '#include "door"',
    "in/sub/a.ts": 'import "../b";',
    "in/b.ts": 'print("leak" + "ed")',
  });
  symlinkSync(join(folder, "secret.txt"), join(folder, "in/door.txt"));
  for (const name of ["dots.txt", "link.txt", "a.ts"]) {
    const { code, stdout } = await tickchip(join(folder, "in"), "run", `sub/${name}`, "--ticks", "1");
    expect([code, stdout]).toEqual([1, expect.not.stringContaining("leaked")]);
  }
});

test("--watch picks up a new include from a parent folder, and then watches that file", async () => {
  const folder = project({ "sub/a.txt": "A = 1", "lib.txt": 'print("one")' });
  const running = start(folder, ["run", "sub/a.txt", "--watch"]);
  const shows = (text) => expect.poll(() => running.output).toContain(text);
  await shows("Watching");
  writeFileSync(join(folder, "sub/a.txt"), 'interval(50)\n#include "lib"');
  await shows("chip: one");
  writeFileSync(join(folder, "lib.txt"), 'print("two")');
  await shows("chip: two");
});

test("tune shows how to declare a param in an E2 script that has none", async () => {
  const { code, stderr } = await tickchip(project(MIXED), "tune", "a.scene.json");
  expect([code, stderr]).toEqual([2, expect.stringContaining("Kp = 40 # @param 1 200")]);
});
