import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { prefabPathsOf } from "../../cli/loading/prefab-files";
import { withoutPrefabFiles } from "../../runtime/text/index";
import { expectSameWorld, resumeSimulation } from "../support/saves";
import { simulate } from "../support/simulation";
import { runLength } from "../support/soak";

const scenesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".scene.json"))
    .sort()
    .map((name) => join(folder, name));

const SCENES = runLength({
  quick: ["scripts/e2-hover/e2-hover.scene.json", "test/cases/world/buoyancy.scene.json"],
  // A prefab's file may not load by itself.
  soak: withoutPrefabFiles(["scripts", "test/cases", "test/formats/stored"].flatMap(scenesIn), prefabPathsOf),
});

const MAX_TICKS = runLength({ quick: 20, soak: 150 });

/** A portable resume runs each top level, which may draw again. test/screens/state.test.js checks that a save keeps a drawing. */
const DRAWINGS = /^\/devices\/.+\/state\/drawing\//;

test.each(SCENES)("%s resumes from both layers", async (path) => {
  const files = (name) => readFileSync(join(dirname(path), name), "utf8");
  const sim = await simulate(readFileSync(path, "utf8"), { files });
  const ticks = Math.min(MAX_TICKS, Math.ceil(sim.length / 2));
  sim.step(ticks);
  const save = sim.save();
  const [exact, portable] = [await resumeSimulation(save, { trusted: true }), await resumeSimulation(save)];
  expect([exact.resumed, portable.resumed]).toEqual(["exact", "portable"]);
  expectSameWorld(portable, sim, DRAWINGS);
  for (const each of [sim, exact, portable]) each.step(ticks);
  expect(exact.report()).toEqual(sim.report());
  const statuses = (each) => Object.values(each.report().chips).map(({ fault }) => fault?.message);
  expect(statuses(portable)).toEqual(statuses(sim));
});
