import { port } from "../device/definition";
import type { Device } from "../device/device";
import { defineSensor, type Noise, type Reading } from "./sensor";

export const GPS_OUTPUTS = {
  X: port("number", "The x coordinate, in units."),
  Y: port("number", "The y coordinate, in units."),
  Z: port("number", "The z coordinate, in units."),
  Vector: port("vector", "The position as a vector."),
};

export function readGps({ endA }: Device<unknown, unknown>, noise: Noise): Reading {
  const Vector = noise.vector(endA.pos);
  return { X: Vector.x, Y: Vector.y, Z: Vector.z, Vector };
}

export const gps = defineSensor({
  summary: "Measures its own position.",
  law: "The outputs are the world coordinates of the point `at`.",
  settings: {},
  outputs: GPS_OUTPUTS,
  read: readGps,
});
