// Measures how the time of a tick grows with the number of bodies and chips.
import assert from "node:assert";
import { Simulation } from "../../dist/index.js";
import { bareJolt } from "./bare-jolt.js";
import { assertNoFault, FLYER, gridPosition, named, variedFleet } from "./fleet.js";
import { TICK_MS, table, timeInterleaved } from "./timing.js";

const ROUNDS = { warmUp: 20, timed: 30, steps: 10 };

const drifters = (count) => named(count, "b", (i) => ({ ...FLYER, pos: gridPosition(i, 2000) }));

const drifting = (count) => Simulation.create({ version: 1, world: { gravity: 0 }, bodies: drifters(count) });

/** The two cases alternate, with no other work between them to evict the processor's caches. */
async function compare([name, first], [otherName, second], maxRatio) {
  const both = [await first(), await second()];
  const { one, other } = timeInterleaved({ one: () => both[0].step(), other: () => both[1].step() }, ROUNDS);
  for (const sim of both.filter((each) => each instanceof Simulation)) {
    assertNoFault(sim);
    assert(sim.signal("b0.asleep") === 0 && sim.signal("b0.vel.x") < FLYER.vel[0], "The bodies must move, with drag");
    sim.dispose();
  }
  return [name, one.toFixed(2), otherName, other.toFixed(2), (one / other).toFixed(2), maxRatio ? `≤ ${maxRatio}` : ""];
}

export async function scaling() {
  const chips = (count, language) => [`${count} ${language} chips, a script each`, () => variedFleet(count, language)];
  const bodies = (count) => [`${count} bodies`, () => drifting(count)];
  const bare = (count) => [
    `Jolt's bare step of ${count}`,
    async () => ({ step: await bareJolt(Object.values(drifters(count)), TICK_MS / 1000) }),
  ];
  const rows = [
    await compare(bodies(1000), bare(1000), 1.5),
    await compare(bodies(10_000), bodies(1000), 12),
    await compare(bare(10_000), bare(1000)),
    await compare(chips(2000, "js"), chips(200, "js"), 11),
    await compare(chips(2000, "e2"), chips(200, "e2"), 11),
  ];
  table("A tick's time", ["", "ms", "against", "ms", "ratio", "target"], rows);
}
