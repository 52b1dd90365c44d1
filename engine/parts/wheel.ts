import { z } from "zod";
import { defineDevice, port } from "../device/device";
import { DRIVE, DRIVE_SETTINGS, drive } from "../joints/drive";
import { ANGLE_OUTPUTS, measureAngle } from "../joints/measurements";
import { MAX_MASS, MIN_MASS } from "../math/units";
import { number, size } from "../math/value-schemas";

export const wheel = defineDevice({
  ...DRIVE,
  summary:
    "A cylinder on a driven axle at `at`, along `direction`. With `direction` [0, 1, 0], forward rolls towards +X. It is the wire wheel too.",
  settings: {
    ...DRIVE_SETTINGS,
    radius: size.default(15).describe("In units."),
    width: size.default(8).describe("In units."),
    mass: number(MIN_MASS, MAX_MASS).default(20).describe("In kg."),
    material: z.string().default("rubbertire").describe("The tyre's material."),
  },
  outputs: { ...ANGLE_OUTPUTS, angle: port("number", "How far the wheel has turned, from −180 to 180 degrees.") },
  ownBody: ({ radius, width, mass, material }) => ({
    shape: { type: "cylinder", radius, height: width },
    mass,
    material,
  }),
  beforeStep: (device) => drive(device, device.b),
  measure(device) {
    measureAngle(device);
    // Here the rotor is the second end.
    for (const name of ["angle", "speed"]) device.write(name, -device.number(name));
  },
});
