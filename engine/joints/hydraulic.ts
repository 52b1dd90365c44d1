import { defineDevice, port } from "../device/definition";
import { ACTUATOR, checkRange, fixed, RAMP, ramp } from "./actuator";
import { anchorDistance, hidden } from "./measurements";
import { actuatorSpring, setSpring } from "./spring";

export const hydraulic = defineDevice({
  ...ACTUATOR,
  summary:
    "A linear actuator between `at` and `to` that moves between two lengths. `min` defaults to the initial length, and `max` to 100 units more than `min`.",
  law: "The hydraulic is a spring whose rest length changes at `speed`. If it is `fixed`, k = 100m and c = 20m. Otherwise k = 50m and c = 5m. Here m is the mass of the lighter body that can move.",
  settings: { ...RAMP, fixed, hidden },
  inputs: {
    On: port(
      "number",
      "1 extends the hydraulic to `max`, and 0 retracts it to `min`. A value in between sets a proportional length.",
    ),
  },
  check: checkRange,
  start(device) {
    const { min = Math.min(anchorDistance(device), device.settings.max ?? Number.POSITIVE_INFINITY), max = min + 100 } =
      device.settings;
    return { rest: anchorDistance(device), min, max };
  },
  beforeStep(device) {
    const { min, max } = device.state;
    const restLength = ramp(device, min + (max - min) * device.number("On", 0, 1));
    setSpring(device, { ...actuatorSpring(device, device.settings.fixed), restLength });
  },
});
