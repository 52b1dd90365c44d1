import { port } from "../device/definition";
import { defineSensor } from "./sensor";

export const gps = defineSensor({
  summary: "Measures its own position.",
  law: "The outputs are the world coordinates of the point `at`.",
  settings: {},
  outputs: {
    X: port("number", "The x coordinate, in units."),
    Y: port("number", "The y coordinate, in units."),
    Z: port("number", "The z coordinate, in units."),
    Vector: port("vector", "The position as a vector."),
  },
  read(device, noise) {
    const Vector = noise.vector(device.endA.pos);
    return { X: Vector.x, Y: Vector.y, Z: Vector.z, Vector };
  },
});
