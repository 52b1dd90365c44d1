// How the time of a tick grows with what is in it.
import assert from "node:assert";
import { Simulation } from "../../dist/index.js";
import { bareJolt } from "./bare-jolt.js";
import { FLYER, fleet, gridPlace, insistNoFault, named } from "./fleet.js";
import { inTurns, TICK_MS, table } from "./timing.js";

const ROUNDS = { warm: 20, timed: 30, steps: 10 };

const drifters = (count) => named(count, "b", (i) => ({ ...FLYER, pos: gridPlace(i, 2000) }));

const drifting = (count) => Simulation.create({ version: 1, world: { gravity: 0 }, bodies: drifters(count) });

/** The two take turns, with nothing else between them to empty the processor's caches. */
async function compare([name, first], [otherName, second], most) {
  const both = [await first(), await second()];
  const { one, other } = inTurns({ one: () => both[0].step(), other: () => both[1].step() }, ROUNDS);
  for (const sim of both.filter((each) => each instanceof Simulation)) {
    insistNoFault(sim);
    assert(sim.signal("b0.asleep") === 0 && sim.signal("b0.vel.x") < FLYER.vel[0], "The bodies must move, with drag");
    sim.dispose();
  }
  return [name, one.toFixed(2), otherName, other.toFixed(2), (one / other).toFixed(2), most ? `≤ ${most}` : ""];
}

export async function scaling() {
  const chips = (count) => [`${count} chips`, () => fleet(count, "js")];
  const bodies = (count) => [`${count} bodies`, () => drifting(count)];
  const bare = (count) => [
    `Jolt's bare step of ${count}`,
    async () => ({ step: await bareJolt(Object.values(drifters(count)), TICK_MS / 1000) }),
  ];
  const rows = [
    await compare(bodies(1000), bare(1000), 1.5),
    await compare(bodies(10_000), bodies(1000), 12),
    await compare(bare(10_000), bare(1000)),
    await compare(chips(2000), chips(200), 12),
  ];
  table("A tick's time", ["", "ms", "against", "ms", "ratio", "target"], rows);
}
