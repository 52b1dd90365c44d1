import { defineDevice, port } from "../device/definition";
import { MAX_COORDINATE } from "../math/units";
import { number } from "../math/value-schemas";
import { dot, sub, ZERO } from "../math/vec3";
import { LENGTH, travelOf } from "./coordinate";
import { FORCE_OUTPUT, measureForce, offAxisDistance } from "./measurements";

export const slider = defineDevice({
  summary: "A prismatic joint. `a` slides along `axis` relative to `b`, and does not rotate.",
  law: "The joint transmits any torque, and any force perpendicular to the axis.",
  approximation: "The game's slider has neither limits nor friction.",
  settings: {
    min: number(-MAX_COORDINATE, 0).optional().describe("The lowest `length`, in units."),
    max: number(0, MAX_COORDINATE).optional().describe("The highest `length`, in units."),
    friction: number(0, 1e12).default(0).describe("The friction force against sliding, in kg·unit/s²."),
  },
  outputs: { ...FORCE_OUTPUT, length: port("number", "The displacement of `a` along the axis, in units.") },
  constraints: ({ settings: { min, max } }) => [{ kind: "slider", min, max }],
  holds: "frames",
  coordinate: LENGTH,
  constraintError: offAxisDistance,
  beforeStep: ({ constraints, settings }) => constraints[0]?.setFriction(settings.friction),
  minSubsteps: ({ settings: { min, max } }) => (min !== undefined || max !== undefined ? 1 : 0),
  beforeSubstep(device, seconds) {
    const { b, axis, endA, constraints } = device;
    const rate = dot(sub(device.velocity, b?.assembly.velocityAt(endA.pos) ?? ZERO), axis);
    constraints[0].brakeForLimit(travelOf(device), rate, seconds);
  },
  measure(device) {
    measureForce(device);
    device.write("length", travelOf(device));
  },
});
