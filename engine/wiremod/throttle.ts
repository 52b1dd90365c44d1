/** The settings and the conditions that Wiremod's two thrusters share. */
import { z } from "zod";
import type { SettingsOf } from "../device/definition";
import type { Device } from "../device/device";
import { waterAt } from "../fluids/volumes";
import { THRUST_SETTINGS } from "../parts/throttle";

/** A throttle of this magnitude or less leaves a thruster off, whatever its `min`. */
const DEAD_ZONE = 0.01;

export const WIRE_THRUST_SETTINGS = {
  force: THRUST_SETTINGS.force,
  min: THRUST_SETTINGS.min.describe(
    "The thruster is off unless the throttle's magnitude is above this value and 0.01.",
  ),
  reversible: THRUST_SETTINGS.reversible,
  inAir: z.boolean().default(true).describe("Whether the thruster works while `at` is out of water."),
  inWater: z.boolean().default(true).describe("Whether the thruster works while `at` is under water."),
};

type Settings = SettingsOf<typeof WIRE_THRUST_SETTINGS>;

export const isOpen = ({ min, reversible }: Settings, throttle: number): boolean =>
  (reversible ? Math.abs(throttle) : throttle) > Math.max(min, DEAD_ZONE);

export function worksHere(device: Device<Settings, unknown>): boolean {
  const { inAir, inWater } = device.settings;
  if (inAir === inWater) return inAir;
  return waterAt(device.world.settings.water, device.endA.pos, 0) ? inWater : inAir;
}
