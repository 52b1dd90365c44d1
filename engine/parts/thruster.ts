import { defineDevice, port } from "../device/definition";
import { scale } from "../math/vec3";
import { THRUST_SETTINGS, thrust } from "./throttle";

export const thruster = defineDevice({
  summary: "Pushes its body at `at`, along `direction`.",
  law: "F = gain·force·A, whatever the body's mass.",
  settings: THRUST_SETTINGS,
  inputs: { A: port("number", "The throttle.") },
  beforeStep: (device) => device.applyThrust(scale(device.axis, thrust(device.settings, device.number("A")))),
});
