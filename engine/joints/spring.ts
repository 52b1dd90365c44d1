/** The law of elastics, hydraulics, muscles and winches: tension = k·(L − L₀) + c·dL/dt. */
import type { Device } from "../device/device";
import { clamp, MAX_COORDINATE } from "../math/units";

export interface Spring {
  readonly constant: number;
  readonly damping: number;
  readonly restLength: number;
  readonly pullsOnly?: boolean;
}

/** To the solver a stiffness of zero means rigid, so a slack spring is given this. */
const NEXT_TO_NOTHING = 1e-9;

export interface Rest {
  /** The rest length in the last step. */
  rest: number;
}

/** Gives the spring to the device's distance link, which is stable at any stiffness. A new rest length wakes its ends. */
export function holdSpring(device: Device<unknown, Rest>, { constant, damping, restLength, pullsOnly }: Spring): void {
  const rest = clamp(restLength, 0, MAX_COORDINATE);
  if (rest !== device.state.rest) device.wake();
  device.state.rest = rest;
  device.constraints.at(-1)?.setRange(pullsOnly ? 0 : rest, rest, Math.max(constant, NEXT_TO_NOTHING), damping);
}

/** The game's constants for a lighter mass m: 100m and 20m if stiff, or else 50m and 5m. */
export function actuatorSpring(
  { lighterMass }: Device<unknown, unknown>,
  stiff: boolean,
): Pick<Spring, "constant" | "damping"> {
  return { constant: (stiff ? 100 : 50) * lighterMass, damping: (stiff ? 20 : 5) * lighterMass };
}

export const SOLVED_SPRING = "The solver's springs lose a little energy of their own, on top of c.";
