import { defineDevice, port } from "../device/definition";
import { ACTUATOR, fixed } from "./actuator";
import { anchorDistance } from "./measurements";
import { actuatorSpring, setSpring } from "./spring";

export const wireHydraulic = defineDevice({
  ...ACTUATOR,
  summary: "A linear actuator between `at` and `to` whose length is an input.",
  law: "The hydraulic is a spring of rest length `Length`, with k = 100m and c = 20m, where m is the mass of the lighter body that can move.",
  settings: { fixed },
  inputs: {
    Length: port("number", "The rest length, in units. The initial value is the distance between the ends."),
    Constant: port("number", "A value above 0 replaces k, in kg/s²."),
    Damping: port("number", "A value above 0 replaces c, in kg/s."),
  },
  start(device) {
    device.setInitialInput("Length", anchorDistance(device));
    return { rest: anchorDistance(device), constant: 0 };
  },
  beforeStep(device) {
    const usual = actuatorSpring(device, true);
    const constant = device.number("Constant", 0) || usual.constant;
    if (constant !== device.state.constant) device.wake();
    device.state.constant = constant;
    setSpring(device, {
      constant,
      damping: device.number("Damping", 0) || usual.damping,
      restLength: device.number("Length"),
    });
  },
});
