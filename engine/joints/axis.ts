import { defineDevice } from "../device/definition";
import { RADIANS_PER_DEGREE } from "../math/trig";
import { unwrap } from "../math/units";
import { number } from "../math/value-schemas";
import { ANGLE, measureHinge } from "./coordinate";
import { ANGLE_OUTPUTS, AXIS_FRICTION, anchorDistance, angleOf, angularSpeedOf, friction } from "./measurements";

export const axis = defineDevice({
  summary: "A hinge. The two bodies share the point `at`, and rotate only about `axis`.",
  law: "Static friction resists a torque of up to 27012.1·friction. Kinetic friction applies that same torque.",
  approximation: "The game's axis has no limits.",
  settings: {
    friction,
    min: number(-180, 0).default(-180).describe("The lowest `angle`, in degrees."),
    max: number(0, 180)
      .default(180)
      .describe("The highest `angle`, in degrees. With `min` and `max` at their defaults, the hinge has no limits."),
  },
  outputs: ANGLE_OUTPUTS,
  holds: "frames",
  coordinate: ANGLE,
  start: () => ({ angle: 0 }),
  constraints: ({ settings: { min, max } }) => [max - min < 360 ? { kind: "hinge", min, max } : { kind: "hinge" }],
  constraintError: anchorDistance,
  beforeStep: ({ constraints, settings }) => constraints[0]?.setFriction(AXIS_FRICTION * settings.friction),
  minSubsteps: ({ settings: { min, max } }) => (max - min < 360 ? 1 : 0),
  beforeSubstep(device, seconds) {
    const { constraints, settings } = device;
    const { min, max } = settings;
    // Near ±180° the measured angle may wrap to the opposite sign.
    const unwrapped = unwrap(angleOf(device), (min + max) / 2, 360);
    constraints[0].brakeForLimit(unwrapped * RADIANS_PER_DEGREE, angularSpeedOf(device), seconds);
  },
  measure: measureHinge,
});
