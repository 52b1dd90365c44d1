// Measures a chip's memory, the cost of an idle chip, and the growth of memory over a simulated hour.
import assert from "node:assert";
import { register } from "tsx/esm/api";
import { retainedBytes } from "../support/retained-bytes.js";
import { assertNoFault, controller, fleet } from "./fleet.js";
import { table, timeInterleaved } from "./timing.js";

const CHIPS = 500;

const kilobytes = (bytes) => (bytes / 1024).toFixed(0);

/** The process's memory per chip and body, from the difference between a large fleet and a small one. */
async function bytesOfChip(language, sourceOf) {
  const measureFleet = async (count) => {
    const sim = await fleet(count, language, sourceOf);
    sim.step(50);
    assertNoFault(sim);
    return [await retainedBytes(), sim.signal("c0.quota.memory"), sim.dispose()];
  };
  await measureFleet(1);
  const [[few], [many, own]] = [await measureFleet(20), await measureFleet(20 + CHIPS)];
  return [(many - few) / CHIPS, own];
}

async function chips() {
  const rows = [];
  for (const [name, language, comment] of [
    ["JavaScript", "js", "//"],
    ["E2", "e2", "#"],
  ]) {
    const shared = await bytesOfChip(language);
    const [unshared] = await bytesOfChip(language, (i) => `${controller(language)}${comment} ${i}`);
    rows.push([
      name,
      kilobytes(shared[1]),
      kilobytes(shared[0]),
      kilobytes(unshared),
      (unshared / 1024 / 150).toFixed(2),
    ]);
  }
  const header = ["", "quota.memory", "held, one script", "held, a script each", "against the target"];
  table("The kilobytes of a PD chip. Target: under 150", header, rows);
}

async function waiting() {
  const sources = { waiting: "after(1e6, () => {});", "with an empty onTick": "onTick(() => {});" };
  const sims = await Promise.all(Object.values(sources).map((source) => fleet(CHIPS, "js", () => source)));
  const steps = Object.fromEntries(Object.keys(sources).map((name, i) => [name, () => sims[i].step()]));
  // By the end of the warm-up, the bodies have landed and are asleep.
  const times = timeInterleaved(steps, { warmUp: 60, timed: 30, steps: 10 });
  const rows = Object.entries(times).map(([name, time], i) => [
    name,
    ((1000 * time) / CHIPS).toFixed(2),
    (time / Object.values(times)[1]).toFixed(2),
    sims[i].signal("c0.quota.fuel"),
  ]);
  table(
    "A chip on a sleeping body. Every image swap costs fuel. Target: no fuel for a waiting chip",
    ["", "µs", "ratio", "fuel"],
    rows,
  );
  for (const sim of sims) sim.dispose();
}

const SPAWNER = `let last;
  every(0.5, () => { last?.remove(); last = spawn({ box: vec(5 + curtime() % 7), pos: vec(300, 0, 40) }); print(curtime()); });
  every(29, () => findByName("*_*").forEach((each) => each !== last && each.remove()));`;

/** The bundle does not expose the physics heap, so this function imports the sources. */
async function hour() {
  register();
  const { Simulation } = await import("../../runtime/index.ts");
  const { internalsOf } = await import("../../runtime/simulation/internals.ts");
  const flyer = (name, x, language) => ({
    bodies: { [`${name}Body`]: { box: [24, 24, 24], pos: [x, 0, 50] } },
    chips: { [name]: { on: `${name}Body`, language, source: controller(language) } },
  });
  const sim = await Simulation.create({ version: 1, chips: { spawner: { source: SPAWNER } } });
  const { api } = internalsOf(sim).live.world.joltWorld.jolt;
  const samples = [];
  for (let half = 1; half <= 120; half++) {
    for (const language of ["js", "e2"]) sim.add(flyer(language, language === "js" ? 0 : 100, language));
    sim.step(1000);
    assert(sim.reload("spawner", `${SPAWNER} // ${half}`).ok && sim.reload("e2").ok);
    sim.step(Math.round(30 * sim.tickRate) - 1000);
    assertNoFault(sim);
    for (const name of ["jsBody", "e2Body"]) sim.remove(name);
    if (half % 20 === 0)
      samples.push([await retainedBytes(), api.HEAPU8.length - api.JoltInterface.prototype.sGetFreeMemory()]);
  }
  sim.dispose();
  const rows = samples.map((sample, i) => [
    10 * (i + 1),
    ...sample.flatMap((bytes, kind) => [kilobytes(bytes - samples[0][kind]), (bytes / samples[0][kind]).toFixed(4)]),
  ]);
  table(
    "An hour of reloads, spawns and removals. Target: flat",
    ["minute", "JavaScript, KB more", "ratio", "physics, KB more", "ratio"],
    rows,
  );
}

export async function memory() {
  await chips();
  await waiting();
  await hour();
}
