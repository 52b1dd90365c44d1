import { defineDevice, port } from "../device/definition";
import { clamp, MAX_COORDINATE } from "../math/units";
import { ACTUATOR, checkRange, RAMP } from "./actuator";
import { anchorDistance, hidden } from "./measurements";
import { actuatorSpring, setSpring } from "./spring";

export const winch = defineDevice({
  ...ACTUATOR,
  summary: "A rope between `at` and `to` that winds in and out.",
  law: "The winch is a spring that only pulls, with k = 50m and c = 5m, where m is the mass of the lighter body that can move. Its rest length changes at Go·speed.",
  settings: { ...RAMP, hidden },
  inputs: { Go: port("number", "1 lengthens the rope, −1 shortens it, and 0 keeps its length.") },
  check: checkRange,
  start: (device) => ({ rest: anchorDistance(device) }),
  beforeStep(device) {
    const { min = 0, max = MAX_COORDINATE, speed } = device.settings;
    const wound = device.state.rest + device.number("Go", -1, 1) * speed * device.world.tickInterval;
    setSpring(device, { ...actuatorSpring(device, false), restLength: clamp(wound, min, max), pullsOnly: true });
  },
});
