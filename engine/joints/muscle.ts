import { defineDevice, port } from "../device/definition";
import { sinDeg } from "../math/trig";
import { distance, number } from "../math/value-schemas";
import { ACTUATOR, fixed } from "./actuator";
import { anchorDistance, hidden } from "./measurements";
import { actuatorSpring, setSpring } from "./spring";

export const muscle = defineDevice({
  ...ACTUATOR,
  summary: "A hydraulic between `at` and `to` that extends and retracts periodically.",
  law: "The rest length is min + amplitude·(1 + sin(π·period·time))/2, where time advances only while the muscle is on. k and c are the same as for a hydraulic.",
  settings: {
    min: distance.optional().describe("The shortest rest length, in units. The default is the initial length."),
    amplitude: distance
      .default(100)
      .describe("The difference between the longest and the shortest rest length, in units."),
    period: number(0, 1000)
      .default(1)
      .describe(
        "The value of the tool's period slider. Despite its name it is a rate: one cycle takes 2/period seconds.",
      ),
    fixed,
    hidden,
  },
  inputs: { On: port("number", "0 pauses the muscle.", 1) },
  start: (device) => ({ rest: anchorDistance(device), min: device.settings.min ?? anchorDistance(device), ticks: 0 }),
  beforeStep(device) {
    const { state, settings, world } = device;
    if (device.number("On")) state.ticks++;
    const wave = (1 + sinDeg(180 * settings.period * state.ticks * world.tickInterval)) / 2;
    setSpring(device, {
      ...actuatorSpring(device, settings.fixed),
      restLength: state.min + settings.amplitude * wave,
    });
  },
});
