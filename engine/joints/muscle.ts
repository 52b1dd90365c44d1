import { defineDevice, port } from "../device/device";
import { sinDeg } from "../math/trig";
import { distance, number } from "../math/value-schemas";
import { ACTUATOR, fixed } from "./actuator";
import { span } from "./measurements";
import { actuatorSpring, holdSpring } from "./spring";

export const muscle = defineDevice({
  ...ACTUATOR,
  summary: "A hydraulic between `at` and `to` that works in and out by itself.",
  law: "The rest length is min + amplitude·(1 + sin(π·period·time))/2, where time runs while it is on. k and c are the hydraulic's.",
  settings: {
    min: distance.optional().describe("The shortest rest length, in units. Without it, the length as built."),
    amplitude: distance.default(100).describe("How much longer it gets, in units."),
    period: number(0, 1000)
      .default(1)
      .describe("The tool's period slider, which is a rate: one cycle takes 2/period seconds."),
    fixed,
  },
  inputs: { On: port("number", "0 pauses it.", 1) },
  start: (device) => ({ rest: span(device), min: device.settings.min ?? span(device), ticks: 0 }),
  beforeStep(device) {
    const { state, settings, world } = device;
    if (device.number("On")) state.ticks++;
    const wave = (1 + sinDeg(180 * settings.period * state.ticks * world.tickInterval)) / 2;
    holdSpring(device, {
      ...actuatorSpring(device, settings.fixed),
      restLength: state.min + settings.amplitude * wave,
    });
  },
});
