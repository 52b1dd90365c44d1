// Measures a chip's memory, and the cost of an idle chip.
import { retainedBytes } from "../support/retained-bytes.js";
import { assertNoFault, controller, fleet, versionsOf } from "./fleet.js";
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
  for (const [name, language] of Object.entries({ JavaScript: "js", E2: "e2" })) {
    const shared = await bytesOfChip(language);
    const [unshared] = await bytesOfChip(language, versionsOf(controller(language), language));
    rows.push([
      name,
      kilobytes(shared[1]),
      kilobytes(shared[0]),
      kilobytes(unshared),
      (unshared / 1024 / 50).toFixed(2),
    ]);
  }
  const header = ["", "quota.memory", "held, one script", "held, a script each", "against the target"];
  table("The kilobytes of a PD chip. Target: under 50", header, rows);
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

export async function memory() {
  await chips();
  await waiting();
}
