import type { Body } from "../body/body";
import { gravityOn } from "../body/traits";
import { type Device, defineDevice, port } from "../device/device";
import { type Quat, rotationVectorBetween } from "../math/quat";
import { addScaled, cross, length, scale, sub, type Vec3, vec3 } from "../math/vec3";
import { FORCE_OUTPUT } from "./measurements";

/** Measured in the game: what a lighter body weighs while the physgun holds it, in kg. */
const HELD_MASS = 45_678;

/** The share of the way to its target that a held body goes in a second, at the rate of each moment. */
const EAGERNESS = 20;

/** Gives a body the motion that takes a point of it towards a target and turns it to `rot`. It returns the impulse. */
export function carry(device: Device<unknown, unknown>, body: Body, point: Vec3, target: Vec3, rot: Quat): Vec3 {
  const { settings, tickRate, tickInterval } = device.world;
  const { assembly } = body;
  const rate = Math.min(EAGERNESS, tickRate);
  const spin = scale(rotationVectorBetween(body.rot, rot), rate);
  const vel = sub(scale(sub(target, point), rate), cross(spin, sub(point, assembly.joltBody.pos)));
  const fall = vec3(0, 0, gravityOn(body.settings, settings.gravity));
  const push = assembly.clampedImpulse(
    scale(sub(addScaled(vel, fall, tickInterval), assembly.joltBody.vel), assembly.mass),
  );
  assembly.addImpulse(push);
  assembly.addImpulse(assembly.angularImpulseFor(sub(spin, assembly.joltBody.angVel)));
  return push.linear;
}

export const physgun = defineDevice({
  summary: "Holds `a` by the point `at`, and takes that point to `Target`. Set `broken` to let go. `b` is the world.",
  law: "While it is held, a lighter body weighs 45,678 kg, and its inertia grows with that.",
  approximation:
    "The point moves at 20/s times the way that is left, and the body keeps the orientation that it was built with.",
  settings: {},
  inputs: { Target: port("vector", "A point in the world. It starts as `at`.") },
  outputs: FORCE_OUTPUT,
  collide: true,
  connects: false,
  heldMass: HELD_MASS,
  start(device) {
    device.preset("Target", device.endA.pos);
    return { rot: device.bodies[0].rot };
  },
  beforeStep(device) {
    const { a, state, world } = device;
    if (a)
      device.write(
        "force",
        length(carry(device, a, device.endA.pos, device.vector("Target"), state.rot)) * world.tickRate,
      );
  },
});
