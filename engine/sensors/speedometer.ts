import { port } from "../device/device";
import { unrotate } from "../math/quat";
import { DEGREES_PER_RADIAN } from "../math/trig";
import { length, scale, ZERO } from "../math/vec3";
import { defineSensor } from "./sensor";

export const speedometer = defineSensor({
  summary: "Measures the velocity of the point `at`, and its body's spin.",
  law: "Both are in the part's frame. As in the game, `X` is to the right and `Y` forward.",
  settings: {},
  outputs: {
    Out: port("number", "The speed, in units/s."),
    X: port("number", "To the right, in units/s."),
    Y: port("number", "Forward, in units/s."),
    Z: port("number", "Up, in units/s."),
    AngVel_P: port("number", "About local Y, in deg/s."),
    AngVel_Y: port("number", "About local Z, in deg/s."),
    AngVel_R: port("number", "About local X, in deg/s."),
  },
  read(device, blur) {
    const { rot } = device.endA;
    const vel = blur.vector(unrotate(rot, device.velocity));
    const spin = blur.vector(scale(unrotate(rot, device.a?.angVel ?? ZERO), DEGREES_PER_RADIAN));
    return { Out: length(vel), X: -vel.y, Y: vel.x, Z: vel.z, AngVel_P: spin.y, AngVel_Y: spin.z, AngVel_R: spin.x };
  },
});
