/** The settings and hooks that hydraulics, muscles and winches share. */
import { z } from "zod";
import type { Device } from "../device/device";
import type { ConstraintSettings } from "../jolt/constraint";
import { clamp } from "../math/units";
import { distance, number } from "../math/value-schemas";
import { LENGTH_OUTPUTS, measureLength, offAxisDistance } from "./measurements";
import { SOLVER_DAMPING_NOTE } from "./spring";

export const fixed = z
  .boolean()
  .default(true)
  .describe("Adds a slider along the joint, so that its ends cannot swing.");

export const RAMP = {
  min: distance.optional().describe("The shortest rest length, in units."),
  max: distance.optional().describe("The longest rest length, in units."),
  speed: number(0, 1e6).default(64).describe("How fast the rest length changes, in units/s."),
};

export const checkRange = ({ min = 0, max = Number.POSITIVE_INFINITY }): string | undefined =>
  min > max ? '"min" is more than "max".' : undefined;

/** The rest length after it has moved towards `target` for one tick. */
export function ramp({ settings, state, world }: Device<{ speed: number }, { rest: number }>, target: number): number {
  const maxChange = settings.speed * world.tickInterval;
  return state.rest + clamp(target - state.rest, -maxChange, maxChange);
}

export const ACTUATOR = {
  approximation: SOLVER_DAMPING_NOTE,
  twoEnded: true,
  collide: true,
  outputs: LENGTH_OUTPUTS,
  constraints: ({ settings }: Device<object, unknown>): ConstraintSettings[] =>
    "fixed" in settings && settings.fixed ? [{ kind: "slider" }, { kind: "distance" }] : [{ kind: "distance" }],
  constraintError: (device: Device<object, unknown>): number =>
    device.constraints.length > 1 ? offAxisDistance(device) : 0,
  measure: measureLength,
};
