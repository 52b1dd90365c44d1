import { defineDevice, port } from "../device/device";
import { ACTUATOR, checkRange, fixed, RAMP, ramp } from "./actuator";
import { span } from "./measurements";
import { actuatorSpring, holdSpring } from "./spring";

export const hydraulic = defineDevice({
  ...ACTUATOR,
  summary:
    "A ram between `at` and `to` that travels between two lengths. Without `min` and `max`, they are the length as built and 100 units more.",
  law: "A spring whose rest length ramps at `speed`. With m the lighter mass that can move, k = 100m and c = 20m if it is `fixed`, and otherwise 50m and 5m.",
  settings: { ...RAMP, fixed },
  inputs: { On: port("number", "1 extends it to `max`, and 0 draws it in to `min`. Between, it stops part-way.") },
  check: checkRange,
  start(device) {
    const { min = Math.min(span(device), device.settings.max ?? Number.POSITIVE_INFINITY), max = min + 100 } =
      device.settings;
    return { rest: span(device), min, max };
  },
  beforeStep(device) {
    const { min, max } = device.state;
    const restLength = ramp(device, min + (max - min) * device.number("On", 0, 1));
    holdSpring(device, { ...actuatorSpring(device, device.settings.fixed), restLength });
  },
});
