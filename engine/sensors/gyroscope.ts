import { port } from "../device/device";
import { toAngles } from "../math/quat";
import { defineSensor } from "./sensor";

export const gyroscope = defineSensor({
  summary: "Measures its own orientation in the world.",
  law: "The angles of the part's frame, from −180 to 180 degrees.",
  settings: {},
  outputs: {
    Pitch: port("number", "In degrees."),
    Yaw: port("number", "In degrees."),
    Roll: port("number", "In degrees."),
    Angle: port("angle", "All three."),
  },
  read(device, blur) {
    const Angle = blur.vector(toAngles(device.endA.rot));
    return { Pitch: Angle.x, Yaw: Angle.y, Roll: Angle.z, Angle };
  },
});
