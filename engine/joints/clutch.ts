import { defineDevice, port } from "../device/device";
import { ANGLE_OUTPUTS, measureAngle } from "./measurements";

const CLUTCH_FRICTION = 18900;

export const clutch = defineDevice({
  summary: "A wire clutch: friction against two bodies turning differently. It does not hold them together.",
  law: "It resists with a torque of up to 18900·Friction, on both bodies.",
  approximation:
    "The 18900 is a rough measurement. The limit applies to `axis` and to each of two axes across it, separately.",
  settings: {},
  inputs: { Friction: port("number", "How hard it grips.") },
  outputs: ANGLE_OUTPUTS,
  links: () => [{ kind: "brake" }],
  start: () => ({ grip: 0 }),
  beforeStep(device) {
    const grip = device.number("Friction", 0);
    if (grip !== device.state.grip) device.wake();
    device.state.grip = grip;
    device.constraints[0]?.setFriction(CLUTCH_FRICTION * grip);
  },
  measure: measureAngle,
});
