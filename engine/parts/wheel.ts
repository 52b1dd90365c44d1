import { z } from "zod";
import { defineDevice, port } from "../device/definition";
import { DRIVE, DRIVE_SETTINGS, drive } from "../joints/drive";
import { ANGLE_OUTPUTS } from "../joints/measurements";
import { MAX_MASS, MIN_MASS } from "../math/units";
import { number, size } from "../math/value-schemas";

/** The outputs and the coordinate that both wheels share. A wheel's rotor is end B. */
export const WHEEL_AXLE = {
  outputs: { ...ANGLE_OUTPUTS, angle: port("number", "The wheel's rotation, from −180 to 180 degrees.") },
  coordinate: { name: "angle", sign: -1, wraps: true },
} as const;

export const wheel = defineDevice({
  ...DRIVE,
  ...WHEEL_AXLE,
  summary:
    "A cylinder on a driven axle at `at`, along `direction`. With `direction` [0, 1, 0], a positive `Go` rolls towards +X.",
  settings: {
    ...DRIVE_SETTINGS,
    radius: size.default(15).describe("The wheel's radius, in units."),
    width: size.default(8).describe("The wheel's width, in units."),
    mass: number(MIN_MASS, MAX_MASS).default(20).describe("The wheel's mass, in kg."),
    material: z.string().default("rubbertire").describe("The tyre's material.").meta({ refers: "material" }),
  },
  ownBody: ({ radius, width, mass, material }) => ({
    shape: { type: "cylinder", radius, height: width },
    mass,
    material,
  }),
  beforeStep: (device) => drive(device, device.b),
});
