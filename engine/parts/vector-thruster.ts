import { z } from "zod";
import { defineDevice, port } from "../device/definition";
import { rotate } from "../math/quat";
import { add, normalize, scale, vec3 } from "../math/vec3";
import { THRUST_SETTINGS, thrust } from "./throttle";

export const vectorThruster = defineDevice({
  summary: "Pushes its body at `at`, in a direction that its inputs set.",
  law: "F = gain·force·Mul, along the unit vector of Vector + (X, Y, Z).",
  approximation: "The game uses either `Vector` or `X`, `Y` and `Z`, whichever was set last.",
  settings: {
    ...THRUST_SETTINGS,
    frame: z
      .enum(["local", "world"])
      .default("local")
      .describe(
        'The frame of the direction: `"local"` is the part\'s frame, whose Z axis is `direction`, and `"world"` is the world\'s.',
      ),
  },
  inputs: {
    Vector: port("vector", "The direction. Its length is ignored."),
    X: port("number", "The direction's x."),
    Y: port("number", "The direction's y."),
    Z: port("number", "The direction's z."),
    Mul: port("number", "The throttle."),
  },
  beforeStep(device) {
    const given = normalize(
      add(device.vector("Vector"), vec3(device.number("X"), device.number("Y"), device.number("Z"))),
    );
    const direction = device.settings.frame === "local" ? rotate(device.endA.rot, given) : given;
    device.applyThrust(scale(direction, thrust(device.settings, device.number("Mul"))));
  },
});
