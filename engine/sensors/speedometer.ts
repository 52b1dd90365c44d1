import { port } from "../device/definition";
import type { Device } from "../device/device";
import { unrotate } from "../math/quat";
import { DEGREES_PER_RADIAN } from "../math/trig";
import { length, scale, ZERO } from "../math/vec3";
import { defineSensor, type Noise } from "./sensor";

export const SPEEDOMETER_OUTPUTS = {
  Out: port("number", "The speed, in units/s."),
  X: port("number", "The velocity to the right, in units/s."),
  Y: port("number", "The forward velocity, in units/s."),
  Z: port("number", "The upward velocity, in units/s."),
  AngVel_P: port("number", "The angular velocity about local Y, in deg/s."),
  AngVel_Y: port("number", "The angular velocity about local Z, in deg/s."),
  AngVel_R: port("number", "The angular velocity about local X, in deg/s."),
};

export function readSpeedometer(
  device: Device<unknown, unknown>,
  noise: Noise,
): Record<keyof typeof SPEEDOMETER_OUTPUTS, number> {
  const { rot } = device.endA;
  const vel = noise.vector(unrotate(rot, device.velocity));
  const angVel = noise.vector(scale(unrotate(rot, device.a?.angVel ?? ZERO), DEGREES_PER_RADIAN));
  return {
    Out: length(vel),
    X: -vel.y,
    Y: vel.x,
    Z: vel.z,
    AngVel_P: angVel.y,
    AngVel_Y: angVel.z,
    AngVel_R: angVel.x,
  };
}

export const speedometer = defineSensor({
  summary: "Measures the velocity of the point `at`, and the angular velocity of its body.",
  law: "Both velocities are in the part's frame. As in the game, `X` is to the right and `Y` is forward.",
  settings: {},
  outputs: SPEEDOMETER_OUTPUTS,
  read: readSpeedometer,
});
