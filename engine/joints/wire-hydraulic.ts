import { defineDevice, port } from "../device/device";
import { ACTUATOR, fixed } from "./actuator";
import { span } from "./measurements";
import { actuatorSpring, holdSpring } from "./spring";

export const wireHydraulic = defineDevice({
  ...ACTUATOR,
  summary: "A ram between `at` and `to` whose length is an input.",
  law: "A spring of rest length `Length`, with k = 100m and c = 20m, where m is the lighter mass that can move.",
  settings: { fixed },
  inputs: {
    Length: port("number", "The rest length, in units. It starts as built."),
    Constant: port("number", "If above 0, replaces k, in kg/s²."),
    Damping: port("number", "If above 0, replaces c, in kg/s."),
  },
  start(device) {
    device.preset("Length", span(device));
    return { rest: span(device), constant: 0 };
  },
  beforeStep(device) {
    const usual = actuatorSpring(device, true);
    const constant = device.number("Constant", 0) || usual.constant;
    if (constant !== device.state.constant) device.wake();
    device.state.constant = constant;
    holdSpring(device, {
      constant,
      damping: device.number("Damping", 0) || usual.damping,
      restLength: device.number("Length"),
    });
  },
});
