import { port } from "../device/device";
import { defineSensor } from "./sensor";

export const gps = defineSensor({
  summary: "Measures where it is.",
  law: "The point `at`, in the world.",
  settings: {},
  outputs: {
    X: port("number", "In units."),
    Y: port("number", "In units."),
    Z: port("number", "In units."),
    Vector: port("vector", "All three."),
  },
  read(device, blur) {
    const Vector = blur.vector(device.endA.pos);
    return { X: Vector.x, Y: Vector.y, Z: Vector.z, Vector };
  },
});
