import { defineDevice, port } from "../device/device";
import { clamp, MAX_COORDINATE } from "../math/units";
import { ACTUATOR, checkRange, RAMP } from "./actuator";
import { span } from "./measurements";
import { actuatorSpring, holdSpring } from "./spring";

export const winch = defineDevice({
  ...ACTUATOR,
  summary: "A rope between `at` and `to` that winds in and out.",
  law: "A spring that only pulls, with k = 50m and c = 5m, where m is the lighter mass that can move. Its rest length changes at Go·speed.",
  settings: RAMP,
  inputs: { Go: port("number", "1 pays out, −1 winds in, and 0 holds.") },
  check: checkRange,
  start: (device) => ({ rest: span(device) }),
  beforeStep(device) {
    const { min = 0, max = MAX_COORDINATE, speed } = device.settings;
    const wound = device.state.rest + device.number("Go", -1, 1) * speed * device.world.tickInterval;
    holdSpring(device, { ...actuatorSpring(device, false), restLength: clamp(wound, min, max), pullsOnly: true });
  },
});
