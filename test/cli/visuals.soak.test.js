import { expect, test } from "vitest";
import { project, tickchip } from "../support/cli";

test("a scene runs without its visuals' files, and check reports each one that is missing or broken", async () => {
  const visuals = [{ mesh: "gone.obj" }, { mesh: "cut.obj" }];
  const folder = project({
    "a.scene.json": { version: 1, seconds: 0.1, bodies: { a: { sphere: 1, visuals } } },
    "cut.obj": "v 0 0",
  });
  expect(await tickchip(folder, "run", "a.scene.json")).toMatchObject({ code: 0, stderr: "" });
  const { code, stdout } = await tickchip(folder, "check", "a.scene.json");
  expect([code, stdout.trim().split("\n")]).toEqual([
    1,
    [
      expect.stringMatching(/^a\.scene\.json:\d+:\d+: .*There is no file "gone\.obj"/),
      expect.stringMatching(/^a\.scene\.json:\d+:\d+: .*cut\.obj:1: A vertex needs three numbers/),
      "1 file checked, 2 problems",
    ],
  ]);
});
