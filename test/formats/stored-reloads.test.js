import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { Simulation } from "../../runtime/index";
import { logOf } from "../support/simulation";

// In both recordings `next()` counts its calls, trials included. The script prints it at its top level and in each
// tick. It was loaded, stepped once, reloaded and stepped again.
test.each([
  // The reload's top level got 3, and its trial 4.
  ["version-1", ["1", "2", "3", "5"]],
  // The dry run of the top level got 3, the trial 4, and the real top level 5.
  ["version-2", ["1", "2", "5", "6"]],
])("a %s recording gives a reload the answers that it had", async (version, log) => {
  const sim = await Simulation.replay(readFileSync(`test/formats/stored/${version}.reload.recording.json`, "utf8"));
  onTestFinished(() => sim.dispose());
  sim.step(sim.length);
  expect([logOf(sim), sim.report().warnings]).toEqual([log, []]);
});
