import { defineDevice, port } from "../device/definition";
import { ANGLE_OUTPUTS, measureAngle } from "./measurements";

const CLUTCH_FRICTION = 18900;

export const clutch = defineDevice({
  summary:
    "Wiremod's clutch. The joint applies friction against the relative rotation of two bodies, but does not hold them together.",
  law: "The clutch applies a friction torque of up to 18900·Friction to both bodies.",
  approximation:
    "The factor 18900 is a rough measurement. The torque limit applies separately to `axis` and to each of two perpendicular axes.",
  settings: {},
  inputs: { Friction: port("number", "The strength of the friction.") },
  outputs: ANGLE_OUTPUTS,
  constraints: () => [{ kind: "brake" }],
  start: () => ({ friction: 0 }),
  beforeStep(device) {
    const friction = device.number("Friction", 0);
    if (friction !== device.state.friction) device.wake();
    device.state.friction = friction;
    device.constraints[0]?.setFriction(CLUTCH_FRICTION * friction);
  },
  measure: measureAngle,
});
