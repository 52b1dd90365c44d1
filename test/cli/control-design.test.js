import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, tickchip } from "../support/cli";
import { CART_POLE, CART_POLE_MODEL } from "../support/plants";
import { expectRatio } from "../support/simulation";

const SCENE = "cart.scene.json";
const DESIGN = ["lqr", SCENE, "--input", "rail.Force", "--q", "1,10,0,0", "--r", "1e-5"];

test("linearize prints the model as JSON, and its warnings on standard error", async () => {
  const folder = project({ [SCENE]: CART_POLE });
  const flags = ["--input", "rail.Force", "--set", "pivot.angle=2", "--json"];
  const { code, stdout, stderr } = await tickchip(folder, "linearize", SCENE, ...flags);
  expectRatio(JSON.parse(stdout).poles[0][0], CART_POLE_MODEL.pole, 0.01);
  expect([code, stderr]).toEqual([0, expect.stringContaining("Warning: This point is no equilibrium")]);
});

test("lqr --write keeps the scene's comments, and replaces its own earlier regulator", async () => {
  const folder = project({ [SCENE]: `// My cart\r\n${JSON.stringify(CART_POLE, null, 2).replaceAll("\n", "\r\n")}` });
  const written = async () => {
    expect((await tickchip(folder, ...DESIGN, "--chip", "balance.e2", "--write")).code).toBe(0);
    return readFileSync(join(folder, SCENE), "utf8");
  };
  const first = await written();
  expect(first).toMatch(/^\/\/ My cart\r\n.*"rail\.Force": "balance\.RailForce"/s);
  expect(await written()).toBe(first);
});

test.each([
  [["--chip", "mine.ts"], "mine.ts: this file exists, and is not a regulator from an earlier design"],
  [["--q", "1;2"], "Expected numbers with commas between them"],
])("lqr with %j is refused, and overwrites nothing", async (flags, message) => {
  const folder = project({ [SCENE]: CART_POLE, "mine.ts": "print(1);" });
  const { code, stderr } = await tickchip(folder, ...DESIGN, ...flags);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readFileSync(join(folder, "mine.ts"), "utf8")).toBe("print(1);");
});
