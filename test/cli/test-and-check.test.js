import { expect, test } from "vitest";
import { project, tickchip } from "../support/cli";
import { IS_SOAK } from "../support/soak";

const expectingMass = (mass, more) => ({
  version: 1,
  bodies: { base: { sphere: 5, mass: 3 } },
  expect: [{ signal: "base.mass", tick: 1, near: mass }],
  ...more,
});

test("test passes the examples", async () => {
  // examples.test.js runs every example in the quick suite too.
  const folder = IS_SOAK ? "scripts" : "scripts/hover";
  expect(await tickchip(".", "test", folder)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/[1-9]\d* passed, 0 failed/),
  });
});

test("test fails on a missed expectation, with its line, and on a faulted chip", async () => {
  const folder = project({
    "good.scene.json": expectingMass(3),
    "sub/bad.scene.json": expectingMass(4),
    "fault.scene.json": expectingMass(3, { chips: { c: { source: "null.x" } } }),
  });
  const { code, stdout } = await tickchip(folder, "test");
  expect(code).toBe(1);
  expect(stdout).toContain("sub/bad.scene.json:10: base.mass at 0.015 s (tick 1): wanted 4 ± 0, but it was 3");
  expect(stdout).toContain("1 passed, 2 failed");
});

test("an unreadable scene gives exit code 2 after the others have run, and so does a folder without scenes", async () => {
  const result = await tickchip(project({ "a.scene.json": "{", "b.scene.json": expectingMass(3) }), "test");
  expect(result).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("1 passed, 1 failed"),
    stderr: expect.stringMatching(/^a\.scene\.json:1:2: /),
  });
  expect((await tickchip(project(), "test")).code).toBe(2);
});

test("check finds type and syntax errors, in imports and in JavaScript too, and runs nothing", async () => {
  const folder = project({
    "fine.ts": "const list = []; list.push(1); const input = (x) => x; for (;;) input(list);",
    "typed.ts": 'import "./lib/b";\nbody().applyForce(5);',
    "lib/b.ts": "\n\ndocument.title;",
    "plain.js": "body().aplyForce(vec());",
    "broken.ts": "let a = ;",
  });
  const { code, stdout } = await tickchip(folder, "check", "fine.ts", "typed.ts", "plain.js", "broken.ts", "--json");
  const problem = (line, column, message) => ({
    ok: false,
    problems: [{ line, column, message: expect.stringMatching(message) }],
  });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual([
    { file: "fine.ts", ok: true, problems: [] },
    { file: "typed.ts", ...problem(2, 19, /'number' is not assignable.*'Vec'/) },
    { file: "lib/b.ts", ...problem(3, 1, /Cannot find name 'document'/) },
    { file: "plain.js", ...problem(1, 8, /Did you mean 'applyForce'/) },
    { file: "broken.ts", ...problem(1, 9, /Unexpected token/) },
  ]);
});

test("check follows a scene to its scripts, from the scene's folder", async () => {
  const scene = { version: 1, chips: { a: { script: "chips/a.ts" }, b: { source: "\nvec().w;" } } };
  const folder = project({
    "a.scene.json": scene,
    "chips/a.ts": 'import { k } from "../k"; print(k);',
    "k.ts": "export const k = 1;",
  });
  const { code, stdout } = await tickchip(folder, "check", ".");
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(
      /^a\.scene\.json:8:17: chips\.b\.source: line 2: Property 'w'.*\n3 files checked, 1 problem\n$/,
    ),
  ]);
});

test.each(["bsae.mass", "base.mas"])("check reports the misspelt setting %s in a scene's vary", async (setting) => {
  const folder = project({ "a.scene.json": expectingMass(3, { vary: { [setting]: [1, 2] } }) });
  const { code, stdout } = await tickchip(folder, "check", "a.scene.json");
  expect([code, stdout]).toEqual([2, expect.stringMatching(/a\.scene\.json:\d+.*Did you mean/)]);
});

test("check gives exit code 2 for a bad scene", async () => {
  const bad = await tickchip(project({ "a.scene.json": { version: 1, bodys: {} } }), "check", "a.scene.json", "--json");
  expect([bad.code, JSON.parse(bad.stdout)]).toMatchObject([2, [{ ok: false, problems: [{ line: 3, column: 3 }] }]]);
});

test.runIf(IS_SOAK)("check passes the examples", async () => {
  expect((await tickchip(".", "check", "scripts")).code).toBe(0);
});
