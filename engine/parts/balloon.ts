import type { Body } from "../body/body";
import { defineDevice, port } from "../device/device";
import { LENGTH_OUTPUTS, measureLength, span } from "../joints/measurements";
import { distance, number, size } from "../math/value-schemas";
import { vec3 } from "../math/vec3";

/** Measured in the game: lift for one unit of the force slider. */
const LIFT = 75;

export const balloon = defineDevice({
  summary: "A balloon on a rope from `at`. It starts at the rope's full length along `direction`.",
  law: "It has 100 kg and no gravity, and is lifted by 75·force. Any damage bursts it.",
  settings: {
    force: number(-1e9, 1e9).default(500).describe("The tool's force slider."),
    length: distance.default(64).describe("The rope's length, in units."),
    radius: size.default(10).describe("In units."),
  },
  inputs: { Pop: port("number", "Anything but 0 bursts it, which removes it.") },
  outputs: LENGTH_OUTPUTS,
  collide: true,
  ownBody: ({ radius, length }) => ({
    shape: { type: "sphere", radius },
    mass: 100,
    material: "rubber",
    traits: { gravity: false, health: 1e-9 },
    pos: vec3(0, 0, length),
  }),
  links: () => [{ kind: "distance" }],
  gap: (device) => span(device) - device.settings.length,
  beforeStep({ b, constraints: links, settings, world }) {
    const own = b as Body;
    links[0]?.setRange(0, settings.length);
    own.assembly.addImpulse(own.clampedImpulse(vec3(0, 0, LIFT * settings.force * world.tickInterval)));
  },
  afterStep(device) {
    if (device.number("Pop")) device.world.removeDevice(device);
  },
  measure: measureLength,
});
