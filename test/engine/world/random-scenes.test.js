import { expect, test } from "vitest";
import { randomScene } from "../../support/random-scene";
import { simulate } from "../../support/simulation";
import { runLength } from "../../support/soak";

const [FIRST, LAST] = (process.env.SEEDS ?? runLength({ quick: "1-5", soak: "1-200" })).split("-").map(Number);
const SEEDS = Array.from({ length: LAST - FIRST + 1 }, (_, i) => FIRST + i);

test.each(SEEDS)("random scene %i stays finite for 1,000 ticks, and restores to the same hash", async (seed) => {
  const sim = await simulate(randomScene(seed));
  const savedAt = (seed * 37) % 900;
  let saved;
  let hash;
  while (sim.ticks < 1000) {
    if (sim.ticks === savedAt) saved = sim.snapshot();
    sim.step();
    if (sim.ticks === savedAt + 100) hash = sim.hash();
    if (sim.ticks % 100) continue;
    expect(
      Object.entries(sim.signals()).filter(([, value]) => typeof value === "number" && !Number.isFinite(value)),
    ).toEqual([]);
  }
  expect(sim.report().chips.chip?.fault).toBeUndefined();
  sim.restore(saved);
  sim.step(100);
  expect(sim.hash()).toBe(hash);
});
