/** What both thrusters share. */
import { z } from "zod";
import type { SettingsOf } from "../device/device";
import { number } from "../math/value-schemas";

export const THRUST_SETTINGS = {
  force: number(0, 1e9).default(1500).describe("The tool's force slider."),
  gain: number(0, 1e6)
    .default(68.57)
    .describe("Force for one unit of the slider. In the game it depends on the model."),
  min: number(0, 1e9).default(0).describe("It is off while the throttle's size is below this."),
  max: number(0, 1e9).default(10_000).describe("The throttle's size is capped at this."),
  reversible: z.boolean().default(true).describe("Whether a negative throttle pushes backwards."),
};

/** The force for a throttle, in kg·unit/s². */
export function thrust(
  { force, gain, min, max, reversible }: SettingsOf<typeof THRUST_SETTINGS>,
  throttle: number,
): number {
  if (Math.abs(throttle) < min || (throttle < 0 && !reversible)) return 0;
  return gain * force * Math.sign(throttle) * Math.min(Math.abs(throttle), max);
}
