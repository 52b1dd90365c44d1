import { defineDevice } from "../device";
import { number } from "../settings";
import { ANGLE_OUTPUTS, AXIS_FRICTION, friction, measureAngle, span } from "./common";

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
  beforeStep: ({ links, settings }) => links[0]?.setFriction(AXIS_FRICTION * settings.friction),
  measure: measureAngle,
});
