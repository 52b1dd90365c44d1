import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { simulate } from "./support/simulation";
import { IS_SOAK } from "./support/soak";

const NAMES = readdirSync("scripts").filter((name) => !name.includes("."));

const withoutTicks = (e2) => e2.replace(/\b(interval|runOnTick)\(\w+\)/g, "").replace("event tick", "function unused");

test("the manual lists every example", () => {
  const page = readFileSync("docs/control.md", "utf8");
  expect(NAMES.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

describe.each(NAMES)("the example %s", (name) => {
  const read = (path) => readFileSync(`scripts/${name}/${path}`, "utf8");
  const scene = read(`${name}.scene.json`);

  test("meets its expectations, with no warning and no fault", async () => {
    const sim = await simulate(scene, { files: read });
    sim.step(sim.length);
    const { expectations, warnings, chips } = sim.report();
    expect([expectations.filter(({ status }) => status !== "passed"), warnings]).toEqual([[], []]);
    expect(
      Object.values(chips).flatMap(({ fault, log }) => fault ?? log.filter((line) => line.startsWith("warning"))),
    ).toEqual([]);
  });

  test.runIf(IS_SOAK).each([
    ["emptied", () => ""],
    [
      "left with no onTick",
      (text) => (name.startsWith("e2-") ? withoutTicks(text) : `const onTick = () => {};${text}`),
    ],
  ])("misses its expectations with its scripts %s", async (_, disable) => {
    const sim = await simulate(scene, { files: (path) => disable(read(path)) });
    const hasFailed = () => sim.report().expectations.some(({ status }) => status === "failed");
    while (sim.ticks < sim.length && !hasFailed()) sim.step(Math.min(50, sim.length - sim.ticks));
    expect(hasFailed()).toBe(true);
  });

  test("has a disturbance, and never places a body itself", () => {
    expect(scene).toMatch(/"timeline": \[\s*[^\]\s]/);
    // A target is kinematic, and is not what the example controls.
    const scripts = readdirSync(`scripts/${name}`).filter((file) => /\.(ts|e2)$/.test(file) && file !== "target.ts");
    expect(scripts.map(read).join("")).not.toMatch(/[.:](setPos|setAng|setAngles|setVel|setAngVelVector|moveTo)\(/);
  });
});

test.each(["furuta", "cube", "walker"])("the example %s moves by its servos alone", (name) => {
  const text = readdirSync(`scripts/${name}`).map((file) => readFileSync(`scripts/${name}/${file}`, "utf8"));
  expect(text.join("")).not.toMatch(/\.apply[A-Z]|attitude\(|keepUpright|fixedRotation/);
});
