import { z } from "zod";
import { port } from "../device/device";
import { NO_BODY } from "../math/ports";
import { rotate } from "../math/quat";
import { distance } from "../math/value-schemas";
import { addScaled, normalize, vec3, ZERO } from "../math/vec3";
import { beam } from "../parts/beam";
import { defineSensor } from "./sensor";

export const ranger = defineSensor({
  summary: "Measures the distance along `direction` to the first thing that is not its own contraption.",
  law: "The beam runs along (Y, −X, 1) in the part's frame. A miss gives the full length. Noise is along the beam, and only on a hit.",
  settings: {
    length: distance.default(1500).describe("The first value of `Length`."),
    hitWater: z.boolean().default(false).describe("The beam stops where it comes down on water."),
    zeroOnMiss: z.boolean().default(false).describe("A miss gives 0."),
  },
  inputs: {
    X: port("number", "Skew to the right."),
    Y: port("number", "Skew forward."),
    Length: port("number", "The beam's length, in units."),
  },
  outputs: {
    Dist: port("number", "In units."),
    Pos: port("vector", "Where the beam ends, in the world."),
    Vel: port("vector", "The world velocity of the body that it hit, in units/s."),
    Entity: port("body", "The body that it hit."),
    HitNormal: port("vector", "The surface's normal in the world."),
    Material: port("string", "The name of the material that it hit."),
  },
  prepare: (device) => device.preset("Length", device.settings.length),
  read(device, blur) {
    const { pos, rot } = device.endA;
    const direction = rotate(rot, normalize(vec3(device.number("Y"), -device.number("X"), 1)));
    const { hit, distance, body, normal, material } = beam(
      device,
      device.number("Length"),
      direction,
      device.settings.hitWater,
    );
    const Dist = hit ? Math.max(0, blur.number(distance)) : device.settings.zeroOnMiss ? 0 : distance;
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
