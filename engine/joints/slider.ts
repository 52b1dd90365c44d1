import { type Device, defineDevice, port } from "../device/device";
import { MAX_COORDINATE } from "../math/units";
import { number } from "../math/value-schemas";
import { dot, sub, ZERO } from "../math/vec3";
import { FORCE_OUTPUT, measureForce, sideways } from "./measurements";

const travelOf = ({ endA, endB, axis }: Device<unknown, unknown>): number => dot(sub(endA.pos, endB.pos), axis);

export const slider = defineDevice({
  summary: "`a` slides along `axis` against `b`, and does not turn.",
  law: "It passes on any torque, and any force across the axis.",
  approximation: "The game's slider has neither limits nor friction.",
  settings: {
    min: number(-MAX_COORDINATE, 0).optional().describe("The lowest `length`, in units."),
    max: number(0, MAX_COORDINATE).optional().describe("The highest `length`, in units."),
    friction: number(0, 1e12).default(0).describe("A force against sliding, in kg·unit/s²."),
  },
  outputs: { ...FORCE_OUTPUT, length: port("number", "How far `a` has slid along the axis, in units.") },
  links: ({ settings: { min, max } }) => [{ kind: "slider", min, max }],
  gap: sideways,
  beforeStep: ({ constraints: links, settings }) => links[0]?.setFriction(settings.friction),
  actsInSubsteps: ({ settings: { min, max } }) => min !== undefined || max !== undefined,
  beforeSubstep(device, seconds) {
    const { b, axis, endA, constraints: links } = device;
    const rate = dot(sub(device.velocity, b?.assembly.velocityAt(endA.pos) ?? ZERO), axis);
    links[0].brakeForLimit(travelOf(device), rate, seconds);
  },
  measure(device) {
    measureForce(device);
    device.write("length", travelOf(device));
  },
});
