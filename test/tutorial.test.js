import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, tickchip } from "./support/cli";
import { exactMargins, modelLoop } from "./support/loops";
import { blocksIn } from "./support/manual";
import { expectNear, faultOf, simulate } from "./support/simulation";
import { IS_SOAK } from "./support/soak";

const [SCENES, SCRIPTS, COMMANDS] = ["jsonc", "ts", "sh"].map((language) => blocksIn("docs/tutorial.md", language));

async function fly(scene, script, signal = "base.pos.z") {
  const sim = await simulate(SCENES[scene], { files: { "box.ts": SCRIPTS[script] } });
  const values = Array.from({ length: sim.length }, () => sim.step() ?? sim.signal(signal));
  expect(faultOf(sim, "pilot")).toBeUndefined();
  return values;
}

test.each([
  ["falls", 0, 0, 12],
  ["hangs", 0, 1, 50],
  ["settles", 0, 3, 100],
  ["sags", 1, 3, 70],
])("the tutorial's box %s", async (_, scene, script, height) => {
  expectNear((await fly(scene, script)).at(-1), height, 0.1);
});

test("the tutorial's box oscillates with P alone, and turns in the last step", async () => {
  const late = (await fly(0, 2)).slice(-140);
  expectNear([Math.min(...late), Math.max(...late)], [50, 150], 6);
  expectNear((await fly(0, 5, "base.angles.yaw")).at(-1), 90, 0.01);
});

test.runIf(IS_SOAK)(
  "the tutorial's commands work in turn in one folder, and its PID fails until it is tuned",
  async () => {
    const folder = project();
    const saved = [
      { "box.scene.json": SCENES[0], "box.ts": SCRIPTS[0] },
      { "box.scene.json": SCENES[1], "box.ts": SCRIPTS[3] },
      { "box.ts": SCRIPTS[4] },
      { "turn.ts": SCRIPTS[5] },
    ];
    const results = [];
    for (const [i, block] of COMMANDS.slice(0, saved.length).entries()) {
      for (const [name, text] of Object.entries(saved[i])) writeFileSync(join(folder, name), text);
      for (const line of block.trim().split("\n")) results.push(await tickchip(folder, ...line.split(" ").slice(1)));
    }
    expect(results.map(({ code }) => code)).toEqual([0, 1, 0, 0, 0, 0]);
    expect(results[2].stdout).toMatch(/failed +passed/);
    expect(readFileSync(join(folder, "box.svg"), "utf8")).toContain("settling time");
    expectNear(Number(/angles \(0, ([\d.]+), 0\)/.exec(results[5].stdout)[1]), 90, 0.01);
  },
);

test("the tutorial's cart-pole is balanced by its regulator, with the margins of the exact discrete loop", async () => {
  const folder = project({ "cartpole.scene.json": SCENES.at(-1) });
  const run = (line, ...more) => tickchip(folder, ...line.split(" ").slice(1), ...more);
  const [linearize, lqr, check, bode] = COMMANDS.slice(-3).flatMap((block) => block.trim().split("\n"));
  expect((await run(check)).code).toBe(1);
  expect((await run(linearize)).stdout).toContain("Poles, in 1/s: 3.46");
  const design = JSON.parse((await run(lqr, "--json")).stdout);
  expect((await run(check)).code).toBe(0);

  const { stdout } = await run(bode);
  expect(stdout).toContain(blocksIn("docs/tutorial.md", "text").at(-1));
  const exact = exactMargins(modelLoop(design));
  expectNear(Number(/Phase margin +([\d.]+)/.exec(stdout)[1]), exact.phaseMargin, 2);
  expectNear(-Number(/Gain margin +−([\d.]+)/.exec(stdout)[1]), exact.gainMargin, 0.5);
});
