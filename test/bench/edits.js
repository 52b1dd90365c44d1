// Measures how the time to edit every plate of a welded contraption grows with the number of plates.
import { Simulation } from "../../dist/index.js";
import { assertNoFault, named } from "./fleet.js";
import { table, timeInterleaved } from "./timing.js";

const SIZES = [250, 1000, 4000];

const SCRIPT = `const count = input("Count", 0);
  count.onChange((n) => { for (let i = 0; i < n; i++) body("p" + i).setMass(6); });`;

/** Rows of 50 plates. Each is welded to the one before it, and the first of a row to the row before. */
const sheet = (count) => ({
  version: 1,
  bodies: named(count, "p", (i) => ({
    box: [24, 24, 2],
    mass: 5,
    health: 5,
    pos: [(i % 50) * 24, Math.floor(i / 50) * 24, 2000],
  })),
  joints: named(count - 1, "w", (i) => ({ type: "weld", a: `p${i + 1}`, b: `p${(i + 1) % 50 ? i : i - 49}` })),
  chips: { chip: { source: SCRIPT, quota: { hard: 1e8, soft: 1e8 } } },
});

const onEach = (edit) => (sim, count) => {
  for (let i = count - 1; i > 0; i--) edit(sim, i);
};

const EDITS = {
  "Removing each plate": onEach((sim, i) => sim.remove(`p${i}`)),
  "Breaking each weld": onEach((sim, i) => sim.set(`w${i - 1}.broken`, 1)),
  "Destroying all in one tick": onEach((sim, i) => sim.set(`p${i}.health`, 0)),
  "Setting each mass": onEach((sim, i) => sim.set(`p${i}.mass`, 6)),
  "Setting each mass from a script": (sim, count) => sim.set("chip.Count", count),
};

export async function edits() {
  const sims = {};
  for (const count of SIZES) {
    const sim = await Simulation.create(sheet(count));
    sims[count] = { sim, start: sim.snapshot() };
  }
  const prepare = (count) => sims[count].sim.restore(sims[count].start);
  const rows = Object.entries(EDITS).map(([name, edit]) => {
    const editAndStep = (count) => () => {
      edit(sims[count].sim, count);
      sims[count].sim.step();
    };
    const cases = Object.fromEntries(SIZES.map((count) => [count, editAndStep(count)]));
    const times = Object.values(timeInterleaved(cases, { warmUp: 1, timed: 5, steps: 1, prepare }));
    for (const { sim } of Object.values(sims)) assertNoFault(sim);
    return [name, ...times.map((time) => time.toFixed(0)), (times[2] / times[1]).toFixed(1)];
  });
  for (const { sim } of Object.values(sims)) sim.dispose();
  table(
    "The milliseconds for one edit of each plate, and the next tick. Linear growth gives a ratio of 4, and quadratic 16",
    ["", ...SIZES.map((count) => `${count} plates`), `${SIZES[2]} against ${SIZES[1]}`],
    rows,
  );
}
