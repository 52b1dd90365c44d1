/** What hydraulics, muscles and winches share. */
import { z } from "zod";
import type { Device } from "../device/device";
import type { ConstraintSettings } from "../jolt/constraint";
import { clamp } from "../math/units";
import { distance, number } from "../math/value-schemas";
import { LENGTH_OUTPUTS, measureLength, sideways } from "./measurements";
import { SOLVED_SPRING } from "./spring";

export const fixed = z.boolean().default(true).describe("Adds a slider along it, so that its ends cannot swing.");

export const RAMP = {
  min: distance.optional().describe("The shortest rest length, in units."),
  max: distance.optional().describe("The longest rest length, in units."),
  speed: number(0, 1e6).default(64).describe("How fast the rest length changes, in units/s."),
};

export const checkRange = ({ min = 0, max = Number.POSITIVE_INFINITY }): string | undefined =>
  min > max ? '"min" is more than "max".' : undefined;

/** The rest length after one tick's travel towards `target`. */
export function ramp({ settings, state, world }: Device<{ speed: number }, { rest: number }>, target: number): number {
  const most = settings.speed * world.tickInterval;
  return state.rest + clamp(target - state.rest, -most, most);
}

export const ACTUATOR = {
  approximation: SOLVED_SPRING,
  twoEnded: true,
  collide: true,
  outputs: LENGTH_OUTPUTS,
  links: ({ settings }: Device<object, unknown>): ConstraintSettings[] =>
    "fixed" in settings && settings.fixed ? [{ kind: "slider" }, { kind: "distance" }] : [{ kind: "distance" }],
  gap: (device: Device<object, unknown>): number => (device.constraints.length > 1 ? sideways(device) : 0),
  measure: measureLength,
};
