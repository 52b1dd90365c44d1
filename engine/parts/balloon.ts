import type { Body } from "../body/body";
import { defineDevice, port } from "../device/definition";
import { anchorDistance, LENGTH_OUTPUTS, measureLength } from "../joints/measurements";
import { distance, number, size } from "../math/value-schemas";
import { vec3 } from "../math/vec3";

/** Measured in the game: the lift per unit of the force slider. */
const LIFT = 75;

export const balloon = defineDevice({
  summary: "A balloon on a rope attached at `at`. The balloon starts at the rope's full length along `direction`.",
  law: "The balloon has a mass of 100 kg, no gravity, and a lift of 75·force. Any damage pops it.",
  settings: {
    force: number(-1e9, 1e9).default(500).describe("The value of the tool's force slider."),
    length: distance.default(64).describe("The rope's length, in units."),
    radius: size.default(10).describe("The balloon's radius, in units."),
  },
  inputs: { Pop: port("number", "A nonzero value pops the balloon, which removes it.") },
  outputs: LENGTH_OUTPUTS,
  collide: true,
  ownBody: ({ radius, length }) => ({
    shape: { type: "sphere", radius },
    mass: 100,
    material: "rubber",
    traits: { gravity: false, health: 1e-9 },
    pos: vec3(0, 0, length),
  }),
  constraints: () => [{ kind: "distance" }],
  constraintError: (device) => anchorDistance(device) - device.settings.length,
  beforeStep({ b, constraints, settings, world }) {
    const own = b as Body;
    constraints[0]?.setRange(0, settings.length);
    own.assembly.addImpulse(own.clampedImpulse(vec3(0, 0, LIFT * settings.force * world.tickInterval)));
  },
  afterStep(device) {
    if (device.number("Pop")) device.world.removeDevice(device);
  },
  measure: measureLength,
});
