import { defineDevice, port } from "../device/definition";
import { scale } from "../math/vec3";
import { THRUST_SETTINGS } from "../parts/throttle";
import { isOpen, WIRE_THRUST_SETTINGS, worksHere } from "./throttle";

export const wireThruster = defineDevice({
  summary:
    "Wiremod's thruster. `direction` is that of the exhaust, so a positive throttle pushes the body the other way.",
  law: "F = gain·force·min(A, max), against `direction`. A negative throttle has no cap.",
  settings: {
    ...WIRE_THRUST_SETTINGS,
    max: THRUST_SETTINGS.max.describe("The cap on a positive throttle."),
    gain: THRUST_SETTINGS.gain.describe(
      "The force per unit of the slider: 50 times the height of the model's top above its origin. The default is that of the speedometer model.",
    ),
  },
  inputs: { A: port("number", "The throttle.") },
  beforeStep(device) {
    const { settings } = device;
    const input = device.number("A");
    const throttle = isOpen(settings, input) && worksHere(device) ? Math.min(input, settings.max) : 0;
    device.applyThrust(scale(device.axis, -settings.gain * settings.force * throttle));
  },
});
