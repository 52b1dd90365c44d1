import { port } from "../device/definition";
import { toAngles } from "../math/quat";
import { defineSensor } from "./sensor";

export const gyroscope = defineSensor({
  summary: "Measures its own orientation in the world.",
  law: "The outputs are the angles of the part's frame, from −180 to 180 degrees.",
  settings: {},
  outputs: {
    Pitch: port("number", "The pitch, in degrees."),
    Yaw: port("number", "The yaw, in degrees."),
    Roll: port("number", "The roll, in degrees."),
    Angle: port("angle", "The orientation as an angle."),
  },
  read(device, noise) {
    const Angle = noise.vector(toAngles(device.endA.rot));
    return { Pitch: Angle.x, Yaw: Angle.y, Roll: Angle.z, Angle };
  },
});
