import { RATES, SLAB, SPACE, simulate } from "./simulation";

/** Every law is tested at two masses and two tick rates. */
export const CONDITIONS = [
  [33, 8],
  [33, 500],
  [100, 8],
  [100, 500],
].map(([tickrate, mass]) => {
  const t = RATES[tickrate];
  /** Simulates a slab of this mass, named `base`, in empty space. The argument adds to the scene. */
  const rig = ({ world, base, bodies, ...rest }) =>
    simulate({
      world: { ...SPACE, tickrate, ...world },
      bodies: { base: { ...SLAB, mass, ...base }, ...bodies },
      ...rest,
    });
  // The slab's moments are 60, 204 and 240 unit² for each kilogram.
  return { tickrate, mass, t, dt: 1 / t, Iz: 240 * mass, rig };
});

export const GRAVITY = { gravity: 600 };

export const stepFor = (sim, seconds) => sim.step(Math.round(seconds * sim.tickRate));
