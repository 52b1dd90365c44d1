/** The law of elastics, hydraulics, muscles and winches: tension = k·(L − L₀) + c·dL/dt. */
import type { Device } from "../device/device";
import { clamp, MAX_COORDINATE } from "../math/units";

export interface Spring {
  readonly constant: number;
  readonly damping: number;
  readonly restLength: number;
  readonly pullsOnly?: boolean;
}

/** Jolt treats a stiffness of 0 as rigid, so a spring with no stiffness uses this value. */
const MIN_STIFFNESS = 1e-9;

export interface SpringState {
  /** The rest length in the last tick. */
  rest: number;
}

/**
 * Configures the device's distance constraint as a spring, which is stable at any stiffness. A change of rest length
 * wakes the bodies.
 */
export function setSpring(
  device: Device<unknown, SpringState>,
  { constant, damping, restLength, pullsOnly }: Spring,
): void {
  const rest = clamp(restLength, 0, MAX_COORDINATE);
  if (rest !== device.state.rest) device.wake();
  device.state.rest = rest;
  device.constraints.at(-1)?.setRange(pullsOnly ? 0 : rest, rest, Math.max(constant, MIN_STIFFNESS), damping);
}

/** The game's constants, for the lighter mass m: k = 100m and c = 20m if `stiff`, and otherwise k = 50m and c = 5m. */
export function actuatorSpring(
  { lighterMass }: Device<unknown, unknown>,
  stiff: boolean,
): Pick<Spring, "constant" | "damping"> {
  return { constant: (stiff ? 100 : 50) * lighterMass, damping: (stiff ? 20 : 5) * lighterMass };
}

export const SOLVER_DAMPING_NOTE = "The solver adds a little numerical damping to c.";
