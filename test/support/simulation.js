import { expect, onTestFinished } from "vitest";
import { Simulation } from "../../runtime/index";

// These are in their own file because the benchmarks use them, and the benchmarks cannot import vitest.
export { anglesOf, DEG, rotated, vectorOf } from "./mechanics";

/** The true tick rate of a 66-tick server, in ticks per second. */
export const T = 66.566669;
export const DT = 1 / T;
export const RATES = { 33: 32.985, 66: T, 100: 99.85 };

/** No gravity, air or ground. */
export const SPACE = { gravity: 0, airDensity: 0, ground: false };

/** An uneven box, with its moments in kg·unit² by m(b² + c²)/12. */
export const SLAB = { box: [48, 24, 12], pos: [0, 0, 100], mass: 100 };
export const SLAB_MOMENTS = [6000, 20400, 24000];

export const SEEDED = { seed: 20261225, numRuns: 50 };

/** A simulation that is disposed when the test ends. */
export async function simulate(scene, options) {
  const sim = await Simulation.create(typeof scene === "string" ? scene : { version: 1, ...scene }, options);
  onTestFinished(() => sim.dispose());
  return sim;
}

/** One chip, `chip`, running `chip.ts` on a slab, `base`, in empty space. */
export const withScript = (source, { world, base, bodies, chip, chips, files, options, ...rest } = {}) =>
  simulate(
    {
      world: { ...SPACE, ...world },
      bodies: { base: { ...SLAB, ...base }, ...bodies },
      chips: { chip: { script: "chip.ts", on: "base", ...chip }, ...chips },
      ...rest,
    },
    { files: { "chip.ts": source, ...files }, ...options },
  );

export const faultOf = (sim, chip = "chip") => sim.report().chips[chip].fault;
export const logOf = (sim, chip = "chip") => sim.report().chips[chip].log;

/** Evaluates an expression inside a chip. Vectors, angles and quaternions are returned as arrays. */
export async function evaluate(expression, setup) {
  const flat = `(_, v) => (v && ("x" in Object(v) || "yaw" in Object(v)) ? Object.values(v) : v)`;
  const sim = await withScript(`print(JSON.stringify(${expression}, ${flat}))`, setup);
  expect(faultOf(sim)).toBeUndefined();
  const text = logOf(sim).at(-1);
  sim.dispose();
  return JSON.parse(text);
}

export function expectNear(actual, wanted, within) {
  const got = [actual].flat(2);
  const want = [wanted].flat(2);
  expect(got).toHaveLength(want.length);
  const gap = Math.max(...got.map((value, i) => Math.abs(value - want[i])));
  expect(gap, `${got} should be ${want} ± ${within}`).toBeLessThanOrEqual(within);
}

export const expectRatio = (actual, wanted, within) => expectNear(actual, wanted, Math.abs(wanted * within));

/** Collects a simulation's events of these kinds, each with its kind as `event`. */
export function listen(sim, ...kinds) {
  const events = [];
  for (const event of kinds) sim.on(event, (details) => events.push({ event, ...details }));
  return events;
}
