import { defineDevice } from "../device/definition";
import { number } from "../math/value-schemas";
import { AXIS_FRICTION, anchorDistance, FORCE_OUTPUT, friction, measureForce } from "./measurements";

export const ballSocket = defineDevice({
  summary: "A ball joint. The two bodies share the point `at`, and rotate about it.",
  law: "The joint transmits any force. Within its limits, the only torque is friction, of up to 27012.1·friction.",
  approximation:
    "The limits are a swing cone around `axis` and a twist range about it. The friction law is that of the `axis` joint.",
  settings: {
    friction,
    swing: number(0, 180)
      .default(180)
      .describe("The largest angle by which `a` may tilt away from `axis`, in degrees."),
    twist: number(0, 180)
      .default(180)
      .describe("The largest angle by which `a` may rotate about `axis` in each direction, in degrees."),
  },
  outputs: FORCE_OUTPUT,
  constraints: ({ settings: { friction, swing, twist } }) => [
    friction || swing + twist < 360 ? { kind: "cone", swing, twist } : { kind: "point" },
  ],
  holds: "points",
  constraintError: anchorDistance,
  beforeStep({ constraints: [constraint], settings }) {
    if (constraint?.settings.kind === "cone") constraint.setFriction(AXIS_FRICTION * settings.friction);
  },
  measure: measureForce,
});
