// Measures how far a three-link arm on servos departs from the same arm in MuJoCo.
import { Simulation } from "../../dist/index.js";
import { ARM_DRIVES, armScene, largestArmDifference } from "../support/mujoco-arm.js";
import { table } from "./timing.js";

async function difference(drive, world) {
  const sim = await Simulation.create(armScene(drive, world));
  const degrees = await largestArmDifference(sim, drive);
  sim.dispose();
  return degrees.toFixed(2);
}

export async function servos() {
  const rows = [];
  for (const [name, drive] of Object.entries(ARM_DRIVES))
    rows.push([name, await difference(drive), await difference(drive, { maxTimeStep: 0.004 })]);
  table(
    "The largest difference of any joint from MuJoCo over 5 s, in degrees",
    ["", "one step a tick", "four substeps"],
    rows,
  );
}
