import { expect, onTestFinished } from "vitest";
import { Simulation } from "../../runtime/index";

/** A resumed simulation that is disposed when the test ends. */
export async function resumeSimulation(save, options) {
  const sim = await Simulation.resume(save, options);
  onTestFinished(() => sim.dispose());
  return sim;
}

/** Jolt keeps motion in single precision, and a rebuild rounds it again. */
const isClose = (a, b) => a === b || Math.abs(a - b) <= 2e-3 + 1e-5 * Math.abs(b);

/** Compares every signal of the bodies and the devices. */
export function expectSameWorld(actual, wanted) {
  const chips = Object.keys(wanted.report().chips);
  const [got, want] = [actual.signals(), wanted.signals()];
  const names = Object.keys({ ...got, ...want }).filter((name) => !chips.includes(name.split(".")[0]));
  const differences = names.filter((name) => !isClose(got[name], want[name]));
  expect(differences.map((name) => `${name}: ${got[name]}, not ${want[name]}`).slice(0, 12)).toEqual([]);
}
