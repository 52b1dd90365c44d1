import { defineDevice } from "../device/device";
import { RADIANS_PER_DEGREE } from "../math/trig";
import { number } from "../math/value-schemas";
import { ANGLE_OUTPUTS, AXIS_FRICTION, angleOf, angularSpeedOf, friction, measureAngle, span } from "./measurements";

export const axis = defineDevice({
  summary: "A hinge: the bodies share the point `at`, and turn only about `axis`.",
  law: "Friction holds against a torque of up to 27012.1·friction at rest, and resists with that much in motion.",
  approximation: "The game's axis has no limits.",
  settings: {
    friction,
    min: number(-180, 0).default(-180).describe("The lowest `angle`, in degrees."),
    max: number(0, 180).default(180).describe("The highest `angle`. With both at their defaults it turns freely."),
  },
  outputs: ANGLE_OUTPUTS,
  links: ({ settings: { min, max } }) => [max - min < 360 ? { kind: "hinge", min, max } : { kind: "hinge" }],
  gap: span,
  beforeStep: ({ constraints: links, settings }) => links[0]?.setFriction(AXIS_FRICTION * settings.friction),
  actsInSubsteps: ({ settings: { min, max } }) => max - min < 360,
  beforeSubstep(device, seconds) {
    const { constraints: links, settings } = device;
    const { min, max } = settings;
    // At a limit of ±180 the angle may read as the opposite one.
    const angle = angleOf(device);
    const unwrapped = angle - 360 * Math.round((angle - (min + max) / 2) / 360);
    links[0].brakeForLimit(unwrapped * RADIANS_PER_DEGREE, angularSpeedOf(device), seconds);
  },
  measure: measureAngle,
});
