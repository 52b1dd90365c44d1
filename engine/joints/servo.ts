import { defineDevice, port, type SettingsOf } from "../device/definition";
import { number } from "../math/value-schemas";
import { measureRotation } from "./coordinate";
import { ANGLE_OUTPUTS, anchorDistance, measureForce } from "./measurements";
import { measureDrive, servoHooks } from "./servo-law";

const amount = number(0, 1e15);
const angle = number(-1e6, 1e6).optional();

const settings = {
  stiffness: amount
    .default(100_000)
    .describe("The torque per degree of error, in kg·unit²/s².")
    .meta({ show: "always" }),
  damping: amount
    .optional()
    .describe("The torque per deg/s of speed error, in kg·unit²/s². The default is a tenth of `stiffness`.")
    .meta({ show: "always" }),
  maxTorque: amount.optional().describe("The drive's torque limit, in kg·unit²/s². By default there is none."),
  frictionTorque: amount.default(0).describe("The joint's static and kinetic friction, in kg·unit²/s²."),
  viscousFriction: amount
    .default(0)
    .describe("A passive torque against the motion, per deg/s, in kg·unit²/s². It is no part of the drive."),
  min: angle.describe("The lowest `angle`, in degrees. By default there is no limit."),
  max: angle.describe("The highest `angle`, in degrees. By default there is no limit."),
};

export const servo = defineDevice({
  ...servoHooks<SettingsOf<typeof settings>>(
    "hinge",
    ["Angle", "Speed", "Torque"],
    ({ stiffness, damping, maxTorque, frictionTorque, viscousFriction, min, max }) => ({
      stiffness,
      damping,
      maxForce: maxTorque,
      friction: frictionTorque,
      viscousFriction,
      min,
      max,
    }),
  ),
  summary: "A hinge with a position, speed and torque drive. The torque acts on `a`, and its reaction acts on `b`.",
  law: "τ = clamp(stiffness·(Angle − angle) + damping·(Speed − speed) + Torque, ±maxTorque). The law is solved implicitly, so it is stable at any stiffness.",
  settings,
  holds: "frames",
  coordinate: { name: "angle", sign: 1, wraps: false },
  inputs: {
    Angle: port("number", "The target angle, in degrees."),
    Speed: port("number", "The target speed, in deg/s."),
    Torque: port("number", "A torque that is added to the feedback terms, in kg·unit²/s²."),
  },
  outputs: {
    ...ANGLE_OUTPUTS,
    angle: port("number", "The rotation of `a` about the axis relative to `b`, in degrees. It is not wrapped."),
    torque: port("number", "The drive's mean torque on `a` in the last tick, in kg·unit²/s²."),
  },
  constraintError: anchorDistance,
  measure(device) {
    measureForce(device);
    measureRotation(device, 0);
    device.write("torque", measureDrive(device));
  },
});
