import { defineDevice, port } from "../device/device";
import { distance, number } from "../math/value-schemas";
import { scale, sub } from "../math/vec3";
import { beam } from "./beam";

export const forcer = defineDevice({
  summary: "Pushes the first body in a beam along `direction`, with no reaction.",
  law: "Each tick, the body gets the impulse multiplier·Force at its mass centre, and multiplier·OffsetForce where the beam hits. `Velocity` sets its velocity along the beam.",
  settings: {
    multiplier: number(-1e9, 1e9).default(1).describe("Scales both forces."),
    length: distance.default(100).describe("The first value of `Length`."),
  },
  inputs: {
    Force: port("number", "An impulse each tick, in kg·unit/s."),
    OffsetForce: port("number", "The same, at the hit point."),
    Velocity: port("number", "Unless it is 0, the body's speed in units/s."),
    Length: port("number", "The beam's length, in units."),
  },
  start(device) {
    device.preset("Length", device.settings.length);
    return {};
  },
  beforeStep(device) {
    const [force, offsetForce, speed] = ["Force", "OffsetForce", "Velocity"].map((name) => device.number(name));
    if (!force && !offsetForce && !speed) return;
    const { axis, settings } = device;
    const { body, pos } = beam(device, device.number("Length"));
    if (!body) return;
    const { assembly } = body;
    assembly.addImpulse(body.clampedImpulse(scale(axis, force * settings.multiplier)));
    assembly.addImpulse(body.clampedImpulse(scale(axis, offsetForce * settings.multiplier), pos));
    if (!speed) return;
    // Two pushes, since each alone is limited to the speed limit.
    const { vel } = assembly.motionAfter(body, assembly.pendingImpulse);
    const half = assembly.clampedImpulse(scale(sub(scale(axis, speed), vel), assembly.mass / 2));
    assembly.addImpulse(half);
    assembly.addImpulse(half);
  },
});
