import { port } from "../device/definition";
import { toAngles } from "../math/quat";
import type { Vec3 } from "../math/vec3";
import { defineSensor, type Reading } from "./sensor";

export const GYROSCOPE_OUTPUTS = {
  Pitch: port("number", "The pitch, in degrees."),
  Yaw: port("number", "The yaw, in degrees."),
  Roll: port("number", "The roll, in degrees."),
  Angle: port("angle", "The orientation as an angle."),
};

export const gyroscopeReading = (Angle: Vec3): Reading => ({ Pitch: Angle.x, Yaw: Angle.y, Roll: Angle.z, Angle });

export const gyroscope = defineSensor({
  summary: "Measures its own orientation in the world.",
  law: "The outputs are the angles of the part's frame, from −180 to 180 degrees.",
  settings: {},
  outputs: GYROSCOPE_OUTPUTS,
  read: (device, noise) => gyroscopeReading(noise.vector(toAngles(device.endA.rot))),
});
