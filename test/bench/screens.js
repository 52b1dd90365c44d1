// Times ten screens of 300 objects, each of which an E2 chip moves in every tick, against real time.
import { Simulation } from "../../dist/index.js";
import { assertNoFault, named } from "./fleet.js";
import { TICK_MS, table, timeInterleaved } from "./timing.js";

const SCREENS = 10;
const SOFT_QUOTA = 500_000;

const chipWith = (change) => `@inputs S:wirelink
if (first()) {
  for (I = 1, 300) { S:egpBox(I, vec2(), vec2(8, 8)) }
}
event tick() {
  let Turn = curtime() * 90
  for (I = 1, 300) { ${change} }
}`;

const POSITION = "vec2(256 + I * cos(Turn + I), 256 + I * sin(Turn + I))";

const create = (change) =>
  Simulation.create({
    version: 1,
    parts: named(SCREENS, "screen", () => ({ type: "screen" })),
    chips: named(SCREENS, "chip", (i) => ({ language: "e2", source: chipWith(change), inputs: { S: `screen${i}` } })),
  });

export async function screens() {
  const moved = await create(`S:egpPos(I, ${POSITION})`);
  const redrawn = await create(`S:egpBox(I, ${POSITION}, vec2(8, 8))`);
  const sims = {
    "moved with egpPos": moved,
    "drawn again with egpBox": redrawn,
    "moved, and read with screens()": moved,
  };
  const steps = [() => moved.step(), () => redrawn.step(), () => moved.step() ?? moved.screens()];
  const cases = Object.fromEntries(Object.keys(sims).map((name, i) => [name, steps[i]]));
  const times = timeInterleaved(cases, { warmUp: 5, timed: 15, steps: 5 });
  for (const sim of [moved, redrawn]) assertNoFault(sim);
  table(
    `${SCREENS} screens of 300 objects, each changed in every tick`,
    ["", "ms a tick", "× real time", "fuel a chip", "× the soft quota"],
    Object.entries(times).map(([name, ms]) => {
      const { fuel } = sims[name].inspect("chip0");
      return [name, ms.toFixed(1), (ms / TICK_MS).toFixed(2), fuel, (fuel / SOFT_QUOTA).toFixed(2)];
    }),
  );
  for (const sim of [moved, redrawn]) sim.dispose();
}
