import { defineDevice, port } from "../device/definition";
import { distance, number } from "../math/value-schemas";
import { scale, sub } from "../math/vec3";
import { castBeam } from "./beam";

export const forcer = defineDevice({
  summary: "Pushes the first body that a beam along `direction` hits. There is no reaction force.",
  law: "Each tick, the body receives the impulse multiplier·Force at its mass centre, and multiplier·OffsetForce at the hit point. `Velocity` sets the body's velocity along the beam.",
  settings: {
    multiplier: number(-1e9, 1e9).default(1).describe("Scales `Force` and `OffsetForce`."),
    length: distance.default(100).describe("The initial value of `Length`."),
  },
  inputs: {
    Force: port("number", "The impulse per tick at the mass centre, in kg·unit/s."),
    OffsetForce: port("number", "The impulse per tick at the hit point, in kg·unit/s."),
    Velocity: port("number", "A nonzero value sets the body's speed, in units/s."),
    Length: port("number", "The beam's length, in units."),
  },
  start(device) {
    device.setInitialInput("Length", device.settings.length);
    return {};
  },
  beforeStep(device) {
    const [force, offsetForce, speed] = ["Force", "OffsetForce", "Velocity"].map((name) => device.number(name));
    if (!force && !offsetForce && !speed) return;
    const { axis, settings } = device;
    const { body, pos } = castBeam(device, device.number("Length"));
    if (!body) return;
    const { assembly } = body;
    assembly.addImpulse(body.clampedImpulse(scale(axis, force * settings.multiplier)));
    assembly.addImpulse(body.clampedImpulse(scale(axis, offsetForce * settings.multiplier), pos));
    if (!speed) return;
    // Each impulse is clamped to the speed limit, and a reversal may need twice that.
    const { vel } = assembly.motionAfter(body, assembly.pendingImpulse);
    const half = assembly.clampedImpulse(scale(sub(scale(axis, speed), vel), assembly.mass / 2));
    assembly.addImpulse(half);
    assembly.addImpulse(half);
  },
});
