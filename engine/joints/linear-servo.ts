import { defineDevice, port, type SettingsOf } from "../device/definition";
import { MAX_COORDINATE } from "../math/units";
import { number } from "../math/value-schemas";
import { LENGTH, speedOf, travelOf } from "./coordinate";
import { offAxisDistance } from "./measurements";
import { measureDrive, servoHooks } from "./servo-law";

const amount = number(0, 1e15);
const length = number(-MAX_COORDINATE, MAX_COORDINATE).optional();

const settings = {
  stiffness: amount.default(100_000).describe("The force per unit of error, in kg·unit/s².").meta({ show: "always" }),
  damping: amount
    .optional()
    .describe("The force per unit/s of speed error, in kg·unit/s². The default is a tenth of `stiffness`.")
    .meta({ show: "always" }),
  maxForce: amount.optional().describe("The drive's force limit, in kg·unit/s². By default there is none."),
  frictionForce: amount.default(0).describe("The joint's static and kinetic friction, in kg·unit/s²."),
  viscousFriction: amount
    .default(0)
    .describe("A passive force against the motion, per unit/s, in kg·unit/s². It is no part of the drive."),
  min: length.describe("The lowest `length`, in units. By default there is no limit."),
  max: length.describe("The highest `length`, in units. By default there is no limit."),
};

export const linearServo = defineDevice({
  ...servoHooks<SettingsOf<typeof settings>>(
    "slider",
    ["Length", "Speed", "Force"],
    ({ stiffness, damping, maxForce, frictionForce, viscousFriction, min, max }) => ({
      stiffness,
      damping,
      maxForce,
      friction: frictionForce,
      viscousFriction,
      min,
      max,
    }),
  ),
  summary: "A slider with a position, speed and force drive. The force acts on `a`, and its reaction acts on `b`.",
  law: "F = clamp(stiffness·(Length − length) + damping·(Speed − speed) + Force, ±maxForce). The law is solved implicitly, so it is stable at any stiffness.",
  settings,
  holds: "frames",
  coordinate: LENGTH,
  inputs: {
    Length: port("number", "The target length, in units."),
    Speed: port("number", "The target speed, in units/s."),
    Force: port("number", "A force that is added to the feedback terms, in kg·unit/s²."),
  },
  outputs: {
    force: port("number", "The drive's mean force on `a` along the axis in the last tick, in kg·unit/s²."),
    length: port("number", "The displacement of `a` along the axis, in units."),
    speed: port("number", "The rate of change of `length`, in units/s."),
  },
  constraintError: offAxisDistance,
  measure(device) {
    device.write("force", measureDrive(device));
    device.write("length", travelOf(device));
    device.write("speed", speedOf(device));
  },
});
