/** The settings and the throttle law that both thrusters share. */
import { z } from "zod";
import type { SettingsOf } from "../device/definition";
import { number } from "../math/value-schemas";

export const THRUST_SETTINGS = {
  force: number(0, 1e9).default(1500).describe("The value of the tool's force slider."),
  gain: number(0, 1e6)
    .default(68.57)
    .describe("The force per unit of the slider. In the game it depends on the thruster's model."),
  min: number(0, 1e9).default(0).describe("The thruster is off while the throttle's magnitude is below this value."),
  max: number(0, 1e9).default(10_000).describe("The throttle's magnitude is capped at this value."),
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
