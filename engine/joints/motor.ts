import { defineDevice } from "../device/definition";
import { ANGLE } from "./coordinate";
import { DRIVE, DRIVE_SETTINGS, drive } from "./drive";
import { ANGLE_OUTPUTS } from "./measurements";

export const motor = defineDevice({
  ...DRIVE,
  summary: "An `axis` joint that applies a torque to `a`, the rotor.",
  settings: DRIVE_SETTINGS,
  outputs: ANGLE_OUTPUTS,
  beforeStep: (device) => drive(device, device.a),
  coordinate: ANGLE,
});
