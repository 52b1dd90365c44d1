import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, start, tickchip } from "../support/cli";
import { runLength } from "../support/soak";

/** Each of these tests starts several processes, or the type checker. */
const soakTest = test.runIf(runLength({ quick: false, soak: true }));

const leg = (on = "torso") => ({ version: 1, chips: { brain: { script: "brain.ts", on } } });
const walker = (rest) => ({
  version: 1,
  seconds: 0.1,
  bodies: { torso: { sphere: 1 } },
  prefabs: { leg: "kit/leg.scene.json" },
  instances: { left: { of: "leg" }, right: { of: "leg" } },
  ...rest,
});
const FILES = {
  "walker.scene.json": walker(),
  "kit/leg.scene.json": leg(),
  "kit/brain.ts": 'output("Y", param("X", 9, { min: 0, max: 10 })); print(body().name());',
};

test("test leaves out a folder's prefab files, unless they have expectations", async () => {
  const folder = project({
    ...FILES,
    "walker.scene.json": walker({ prefabs: { leg: "kit/leg.scene.json", ball: "ball.scene.json" } }),
    "ball.scene.json": { version: 1, seconds: 0, expect: [{ signal: "world.awake", max: 0 }] },
  });
  expect(await tickchip(folder, "test")).toMatchObject({
    code: 0,
    stdout: "ok   ball.scene.json (1 expectation)\nok   walker.scene.json (0 expectations)\n\n2 passed, 0 failed\n",
  });
});

soakTest("full names work in --set, --columns and --plot", async () => {
  const folder = project(FILES);
  const flags = "--set left/brain.X=3 --csv - --columns left --plot a.svg --signal right/brain.Y --ticks 0".split(" ");
  const { stdout } = await tickchip(folder, "run", "walker.scene.json", ...flags);
  const [names, values] = stdout.split("\n").map((line) => line.split(","));
  expect(names.filter((name) => !name.startsWith("left/brain."))).toEqual(["tick", "time"]);
  expect(values[names.indexOf("left/brain.Y")]).toBe("3");
  expect(readFileSync(join(folder, "a.svg"), "utf8")).toContain("right/brain.Y");
});

soakTest("check reports a problem in a prefab's file, or in its script, once and in that file", async () => {
  const [badName, badType] = await Promise.all(
    [{ "kit/leg.scene.json": leg("trso") }, { "kit/brain.ts": "const x: string = 1;" }].map((files) =>
      tickchip(project({ ...FILES, ...files }), "check", "."),
    ),
  );
  expect(badName.stdout).toMatch(
    /^kit\/leg.scene.json:6:13: chips.brain.on: .*"left".*\n3 files checked, 1 problem\n$/,
  );
  expect(badType.stdout).toMatch(/^kit\/brain.ts:1:7: .*\n3 files checked, 1 problem\n$/);
});

soakTest("tune --write saves each instance's params in its `set`", async () => {
  const near = (name, value) => ({ signal: `${name}/brain.Y`, near: value, within: 0.5 });
  const folder = project({ ...FILES, "walker.scene.json": walker({ expect: [near("left", 2), near("right", 6)] }) });
  expect((await tickchip(folder, "tune", "walker.scene.json", "--write", "--jobs", "1")).code).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, "walker.scene.json"), "utf8")).instances).toMatchObject({
    left: { set: { "brain.X": expect.closeTo(2, 0) } },
    right: { set: { "brain.X": expect.closeTo(6, 0) } },
  });
});

soakTest("--watch restarts when a prefab's file is saved, even one that was missing", async () => {
  const folder = project(FILES);
  const running = start(folder, ["run", "walker.scene.json", "--watch"]);
  const waitFor = (text) => expect.poll(() => running.output).toContain(text);
  const save = (path, scene) => writeFileSync(join(folder, path), JSON.stringify(scene));
  await waitFor("right/brain: torso");
  save("kit/leg.scene.json", {
    ...leg("foot/toe"),
    prefabs: { foot: "foot.scene.json" },
    instances: { foot: { of: "foot" } },
  });
  await waitFor('There is no file "kit/foot.scene.json"');
  save("kit/foot.scene.json", { version: 1, bodies: { toe: { sphere: 1 } } });
  await waitFor("kit/foot.scene.json changed; started again");
  for (const side of ["left", "right"]) await waitFor(`${side}/brain: ${side}/foot/toe`);
});
