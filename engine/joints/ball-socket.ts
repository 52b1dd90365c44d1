import { defineDevice } from "../device/device";
import { number } from "../math/value-schemas";
import { AXIS_FRICTION, FORCE_OUTPUT, friction, measureForce, span } from "./measurements";

export const ballSocket = defineDevice({
  summary: "The bodies share the point `at`, and turn about it.",
  law: "It passes on any force. Within its limits the only torque is its friction, up to 27012.1·friction.",
  approximation: "The limits are a cone about `axis` and a turn about it; the friction is an axis's.",
  settings: {
    friction,
    swing: number(0, 180).default(180).describe("How many degrees `a` may lean away from `axis`."),
    twist: number(0, 180).default(180).describe("How many degrees `a` may turn about `axis`, each way."),
  },
  outputs: FORCE_OUTPUT,
  links: ({ settings: { friction, swing, twist } }) => [
    friction || swing + twist < 360 ? { kind: "cone", swing, twist } : { kind: "point" },
  ],
  gap: span,
  beforeStep({ constraints: [link], settings }) {
    if (link?.settings.kind === "cone") link.setFriction(AXIS_FRICTION * settings.friction);
  },
  measure: measureForce,
});
