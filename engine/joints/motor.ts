import { defineDevice } from "../device/device";
import { DRIVE, DRIVE_SETTINGS, drive } from "./drive";
import { ANGLE_OUTPUTS, measureAngle } from "./measurements";

export const motor = defineDevice({
  ...DRIVE,
  summary: "An axis that drives `a`, the rotor.",
  settings: DRIVE_SETTINGS,
  outputs: ANGLE_OUTPUTS,
  beforeStep: (device) => drive(device, device.a),
  measure: measureAngle,
});
