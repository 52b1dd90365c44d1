// Measures how often a small change of the tuned params misses an expectation, without and with the tuner's margin.
import { spawnSync } from "node:child_process";
import { Simulation } from "../../dist/index.js";
import { exampleFiles } from "./example-files.js";
import { table } from "./timing.js";

const [CHANGE, SEEDS] = [0.02, [1, 2]];

/** Examples, with gains that miss their expectations. */
const STARTS = {
  hover: { "pilot.P": 3, "pilot.D": 0.5 },
  "hover-pid": { "pilot.P": 3, "pilot.I": 1, "pilot.D": 0.5 },
  quadcopter: { "pilot.Approach": 1, "pilot.SpeedP": 3, "pilot.SpeedI": 0, "pilot.Lean": 1 },
  pendulum: { "control.Pump": 100, "control.Lean": 30, "control.Spin": 5, "control.Home": 1, "control.Brake": 1 },
};

function tuned(name, seed, margin) {
  const sets = Object.entries(STARTS[name]).flatMap((pair) => ["--set", pair.join("=")]);
  const flags = ["--seed", seed, "--margin", margin, "--json", ...sets];
  const { stdout } = spawnSync(process.execPath, [
    "dist/cli.js",
    "tune",
    `scripts/${name}/${name}.scene.json`,
    ...flags,
  ]);
  return JSON.parse(stdout);
}

/** Whether each corner of the box of changes misses an expectation. A change stops at the end of a param's range. */
async function missesAround(name, params) {
  const files = exampleFiles(name);
  const open = (set) => Simulation.create(files(`${name}.scene.json`), { files, set });
  const original = await open();
  const { chips } = original.report();
  original.dispose();
  const misses = [];
  for (let corner = 0; corner < 2 ** Object.keys(params).length; corner++) {
    const changed = Object.entries(params).map(([signal, value], i) => {
      const [chip, param] = signal.split(".");
      const { min, max } = chips[chip].params[param];
      return [signal, Math.max(min, Math.min(max, value * ((corner >> i) & 1 ? 1 + CHANGE : 1 - CHANGE)))];
    });
    const sim = await open(Object.fromEntries(changed));
    sim.step(sim.length);
    misses.push(sim.report().expectations.some(({ status }) => status !== "passed"));
    sim.dispose();
  }
  return misses;
}

export async function tuning() {
  const rows = [];
  for (const name of Object.keys(STARTS))
    for (const margin of [0, 5]) {
      const results = SEEDS.map((seed) => tuned(name, seed, margin));
      const misses = [];
      for (const { after } of results) misses.push(...(await missesAround(name, after.params)));
      const list = (key) => results.map((result) => result[key]).join(" ");
      rows.push([name, margin, list("runs"), list("margin"), `${misses.filter(Boolean).length} of ${misses.length}`]);
    }
  table(
    `Changes of ±${100 * CHANGE}% in the tuned params that miss an expectation, over ${SEEDS.length} searches`,
    ["", "--margin", "runs", "margins found", "misses"],
    rows,
  );
}
