import { defineDevice, port } from "../device/definition";
import { ANGLE, type HingeState } from "../joints/coordinate";
import { AXLE, applyDriveTorque, DRIVE_SETTINGS, setAxleFriction } from "../joints/drive";
import { ANGLE_OUTPUTS } from "../joints/measurements";

export const wireMotor = defineDevice({
  ...AXLE,
  summary: "Wiremod's motor: an `axis` joint that applies a torque to `a`, the rotor.",
  law: "The torque would accelerate the rotor on its own at 0.017426·torque·Mul rad/s², right-handed about the axis. There is no reaction torque. The friction law is that of the `axis` joint.",
  approximation: "The axle has no force limit, and never breaks.",
  settings: {
    torque: DRIVE_SETTINGS.torque,
    friction: DRIVE_SETTINGS.friction.default(1).describe("The value of the tool's friction slider."),
  },
  inputs: { Mul: port("number", "The factor for the torque. It has no limit, and may be negative.") },
  outputs: ANGLE_OUTPUTS,
  coordinate: ANGLE,
  start: (): HingeState => ({ angle: 0 }),
  beforeStep(device) {
    const { a, settings } = device;
    setAxleFriction(device, settings.friction);
    if (a) applyDriveTorque(device, a, settings.torque, device.number("Mul"), 0);
  },
});
