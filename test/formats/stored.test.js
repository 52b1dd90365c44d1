import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { fromFragment } from "../../editor/files/share";
import { Simulation } from "../../runtime/index";
import { expectNear, vectorOf } from "../support/sim";

// Files in stored/ are never rewritten: they stand for what users have kept. Stored scenes are in ../cases/.
test("a recording of version 1 opens, and replays every kind of input", async () => {
  const sim = await Simulation.replay(readFileSync("test/formats/stored/version-1.recording.json", "utf8"));
  onTestFinished(() => sim.dispose());
  sim.step(sim.length);
  // On 10 kg: two pushes of 10·2 and four of 20·2 along x, and two of 5 along y.
  expectNear(vectorOf(sim, "base.vel"), [20, 1, 0], 1e-4);
  expect([sim.bodies().map(({ name }) => name), sim.report().warnings]).toEqual([["base", "late"], []]);
});

test("a share link of version 1 opens", () => {
  expect(fromFragment(readFileSync("test/formats/stored/version-1.link.txt", "utf8").trim())).toEqual({
    entry: "a.scene.json",
    files: { "a.scene.json": '{ "version": 1 }\r\n', "é.ts": "// 🚁" },
    recording: "{}",
  });
});
