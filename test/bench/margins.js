// Times the measurement of a loop against a minute of the same scene's simulation.
import { bode, Simulation } from "../../dist/index.js";
import { exampleFiles } from "./example-files.js";
import { table, timeInterleaved } from "./timing.js";

const LOOPS = { hover: "base.appliedForce.z", quadcopter: "frontLeft.A", balancer: "control.Pitch" };

async function rowOf([name, loop]) {
  const files = exampleFiles(name);
  const sim = await Simulation.create(files(`${name}.scene.json`), { files });
  const start = sim.snapshot();
  const { measurement, minute } = timeInterleaved(
    { measurement: () => bode(sim, { loop }), minute: () => sim.step(Math.round(60 * sim.tickRate)) },
    { warmUp: 1, timed: 3, steps: 1, prepare: () => sim.restore(start) },
  );
  sim.dispose();
  return [name, loop, measurement.toFixed(0), (measurement / minute).toFixed(1)];
}

export async function margins() {
  const rows = [];
  for (const entry of Object.entries(LOOPS)) rows.push(await rowOf(entry));
  table("bode", ["Example", "Loop", "ms", "÷ a simulated minute"], rows);
}
