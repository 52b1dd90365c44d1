import { Simulation } from "../../dist/index.js";
import { car, chain, worstGap } from "../support/contraptions.js";
import { table } from "./timing.js";

const RATIOS = [1, 10, 50, 1000, 5000, 15_000, 50_000];

const RIGS = {
  "a car on four wheels": (ratio) => car(ratio, 1),
  "a load on 2 hinges": (ratio) => chain("axis", 2, ratio),
  "a load on 20 hinges": (ratio) => chain("axis", 20, ratio),
  "a load on 20 ropes": (ratio) => chain("rope", 20, ratio),
};

export async function strain() {
  const rows = [];
  for (const [name, rigFor] of Object.entries(RIGS)) {
    const row = [name];
    for (const ratio of RATIOS) {
      const rig = rigFor(ratio);
      const sim = await Simulation.create(rig.scene);
      const warned = sim.report().warnings.length > 0;
      row.push(worstGap(sim, rig, 200).toFixed(2) + (warned ? "!" : ""));
      sim.dispose();
    }
    rows.push(row);
  }
  table(
    "The widest gap in any joint over 200 ticks, in units. A ! marks a scene that gave a warning at load",
    ["mass ratio", ...RATIOS],
    rows,
  );
}
