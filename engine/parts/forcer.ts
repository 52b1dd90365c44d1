import type { Body } from "../body/body";
import { defineDevice, port } from "../device/definition";
import type { Device } from "../device/device";
import { distance, number } from "../math/value-schemas";
import { scale, sub, type Vec3 } from "../math/vec3";
import { castBeam } from "./beam";

type Forcer = Device<{ multiplier: number; length: number }, unknown>;

/** The settings and the ports that both forcers share. */
export const FORCER = {
  settings: {
    multiplier: number(-1e9, 1e9).default(1).describe("Scales `Force` and `OffsetForce`."),
    length: distance.default(100).describe("The initial value of `Length`."),
  },
  inputs: {
    Force: port("number", "The impulse per tick at the centre of mass, in kg·unit/s."),
    OffsetForce: port("number", "The impulse per tick at the hit point, in kg·unit/s."),
    Velocity: port("number", "A nonzero value sets the body's speed, in units/s."),
    Length: port("number", "The beam's length, in units."),
  },
  start(device: Forcer): object {
    device.setInitialInput("Length", device.settings.length);
    return {};
  },
};

export const isIdle = (device: Forcer): boolean =>
  !device.number("Force") && !device.number("OffsetForce") && !device.number("Velocity");

/** Applies a forcer's inputs to the body that its beam hit at `pos`. */
export function pushAlongBeam(device: Forcer, body: Body, pos: Vec3): void {
  const { axis, settings } = device;
  const { assembly } = body;
  assembly.addImpulse(body.clampedImpulse(scale(axis, device.number("Force") * settings.multiplier)));
  assembly.addImpulse(body.clampedImpulse(scale(axis, device.number("OffsetForce") * settings.multiplier), pos));
  const speed = device.number("Velocity");
  if (!speed) return;
  // Each impulse is clamped to the speed limit, and a reversal may need twice that.
  const { vel } = assembly.motionAfter(body, assembly.pendingImpulse);
  const half = assembly.clampedImpulse(scale(sub(scale(axis, speed), vel), assembly.mass / 2));
  assembly.addImpulse(half);
  assembly.addImpulse(half);
}

export const forcer = defineDevice({
  ...FORCER,
  summary: "Pushes the first body that a beam along `direction` hits. There is no reaction force.",
  law: "Each tick, the body receives the impulse multiplier·Force at its centre of mass, and multiplier·OffsetForce at the hit point. `Velocity` sets the body's velocity along the beam.",
  beforeStep(device) {
    if (isIdle(device)) return;
    const { body, pos } = castBeam(device, device.number("Length"));
    if (body) pushAlongBeam(device, body, pos);
  },
});
