import { z } from "zod";
import { defineDevice, port } from "../device/device";
import { rotate } from "../math/quat";
import { add, normalize, scale, vec3 } from "../math/vec3";
import { THRUST_SETTINGS, thrust } from "./throttle";

export const vectorThruster = defineDevice({
  summary: "Pushes its body at `at`, in a direction that is an input.",
  law: "F = gain·force·Mul, along the unit vector of Vector + (X, Y, Z).",
  approximation: "In the game, whichever of `Vector` and `X`, `Y`, `Z` was set last counts.",
  settings: {
    ...THRUST_SETTINGS,
    frame: z
      .enum(["local", "world"])
      .default("local")
      .describe('`"local"` is the part\'s frame, whose Z is `direction`; or `"world"`.'),
  },
  inputs: {
    Vector: port("vector", "The direction. Its length does not count."),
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
    device.pushMount(scale(direction, thrust(device.settings, device.number("Mul"))));
  },
});
