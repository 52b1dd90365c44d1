import { z } from "zod";
import { port } from "../device/definition";
import type { Device } from "../device/device";
import { NO_BODY } from "../math/ports";
import { rotate } from "../math/quat";
import { distance } from "../math/value-schemas";
import { addScaled, normalize, type Vec3, vec3, ZERO } from "../math/vec3";
import { castBeam } from "../parts/beam";
import { defineSensor } from "./sensor";

export const RANGER_SETTINGS = {
  length: distance.default(1500).describe("The initial value of `Length`."),
  hitWater: z.boolean().default(false).describe("Makes a water surface stop a beam that crosses it from above."),
  zeroOnMiss: z.boolean().default(false).describe("Makes a miss read as 0."),
};

export const RANGER_INPUTS = {
  X: port("number", "Skews the beam to the right."),
  Y: port("number", "Skews the beam forward."),
  Length: port("number", "The beam's length, in units."),
};

/** The beam's unit direction in world axes, as the inputs `X` and `Y` skew it. */
export const skewedDirection = (device: Device<unknown, unknown>): Vec3 =>
  rotate(device.endA.rot, normalize(vec3(device.number("Y"), -device.number("X"), 1)));

export const ranger = defineSensor({
  summary: "Measures the distance along `direction` to the first surface outside its own contraption.",
  law: "The beam runs along (Y, −X, 1) in the part's frame. A miss reads as the beam's full length. Noise is added along the beam, and only to a hit.",
  settings: RANGER_SETTINGS,
  inputs: RANGER_INPUTS,
  outputs: {
    Dist: port("number", "The distance to the hit, in units."),
    Pos: port("vector", "The end of the beam, in world coordinates."),
    Vel: port("vector", "The world velocity of the body that the beam hit, in units/s."),
    Entity: port("body", "The body that the beam hit."),
    HitNormal: port("vector", "The surface normal at the hit, in world axes."),
    Material: port("string", "The name of the material that the beam hit."),
  },
  prepare: (device) => device.setInitialInput("Length", device.settings.length),
  read(device, noise) {
    const { pos } = device.endA;
    const direction = skewedDirection(device);
    const { hit, distance, body, normal, material } = castBeam(
      device,
      device.number("Length"),
      direction,
      device.settings.hitWater,
    );
    const Dist = hit ? Math.max(0, noise.number(distance)) : device.settings.zeroOnMiss ? 0 : distance;
    return {
      Dist,
      Pos: addScaled(pos, direction, Dist),
      Vel: body?.vel ?? ZERO,
      Entity: body?.id ?? NO_BODY,
      HitNormal: normal,
      Material: material?.name ?? "",
    };
  },
});
