// How the time of a tick grows with what is in it.
import assert from "node:assert";
import { Simulation } from "../../dist/index.js";
import { bareJolt } from "./bare-jolt.js";
import { FLYER, fleet, gridPlace, insistNoFault, named } from "./fleet.js";
import { inTurns, TICK_MS, table } from "./timing.js";

const ROUNDS = { warm: 20, timed: 30, steps: 3 };

const drifters = (count) => named(count, "b", (i) => ({ ...FLYER, pos: gridPlace(i, 2000) }));

const drifting = (count) => Simulation.create({ version: 1, world: { gravity: 0 }, bodies: drifters(count) });

export async function scaling() {
  const sims = {
    "200 chips": await fleet(200, "js"),
    "2,000 chips": await fleet(2000, "js"),
    "1,000 bodies": await drifting(1000),
    "10,000 bodies": await drifting(10_000),
  };
  const steps = Object.fromEntries(Object.entries(sims).map(([name, sim]) => [name, () => sim.step()]));
  steps["Jolt's bare step"] = await bareJolt(Object.values(drifters(1000)), TICK_MS / 1000);
  const times = inTurns(steps, ROUNDS);
  for (const sim of Object.values(sims)) {
    insistNoFault(sim);
    assert(sim.signal("b0.asleep") === 0 && sim.signal("b0.vel.x") < FLYER.vel[0], "The bodies must move, with drag");
    sim.dispose();
  }
  const pairs = [
    ["2,000 chips", "200 chips", 12],
    ["10,000 bodies", "1,000 bodies", 12],
    ["1,000 bodies", "Jolt's bare step", 1.5],
  ];
  table(
    "A tick's time",
    ["", "ms", "against", "ms", "ratio", "target"],
    pairs.map(([one, other, most]) => [
      one,
      times[one].toFixed(2),
      other,
      times[other].toFixed(2),
      (times[one] / times[other]).toFixed(2),
      `≤ ${most}`,
    ]),
  );
}
