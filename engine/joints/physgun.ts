import type { Body } from "../body/body";
import { gravityOn } from "../body/traits";
import { defineDevice, port } from "../device/definition";
import type { Device } from "../device/device";
import { type Quat, rotationVectorBetween } from "../math/quat";
import { addScaled, cross, length, scale, sub, type Vec3, vec3 } from "../math/vec3";
import { FORCE_OUTPUT } from "./measurements";

/** Measured in the game: the mass of a lighter body while the physgun holds it, in kg. */
const HELD_MASS = 45_678;

/** The proportional gain from a held body's pose error to its velocity, in 1/s. */
const GAIN = 20;

/**
 * Applies the impulses that move a body's point towards `target` and rotate the body towards `rot`. Returns the linear
 * impulse.
 */
export function driveTowards(device: Device<unknown, unknown>, body: Body, point: Vec3, target: Vec3, rot: Quat): Vec3 {
  const { settings, tickRate, tickInterval } = device.world;
  const { assembly } = body;
  const rate = Math.min(GAIN, tickRate);
  const angVel = scale(rotationVectorBetween(body.rot, rot), rate);
  const vel = sub(scale(sub(target, point), rate), cross(angVel, sub(point, assembly.joltBody.pos)));
  const fall = vec3(0, 0, gravityOn(body.settings, settings.gravity));
  const impulse = assembly.clampedImpulse(
    scale(sub(addScaled(vel, fall, tickInterval), assembly.joltBody.vel), assembly.mass),
  );
  assembly.addImpulse(impulse);
  assembly.addImpulse(assembly.angularImpulseFor(sub(angVel, assembly.joltBody.angVel)));
  return impulse.linear;
}

export const physgun = defineDevice({
  summary:
    "Holds `a` at the point `at`, and moves that point to `Target`. Set `broken` to release the body. `b` is the world.",
  law: "A held body has a mass of at least 45,678 kg. Its inertia scales with its mass.",
  approximation:
    "The point's speed is 20/s times its distance from the target. The body keeps its initial orientation.",
  settings: {},
  inputs: { Target: port("vector", "The target point, in world coordinates. The initial value is `at`.") },
  outputs: FORCE_OUTPUT,
  collide: true,
  connects: false,
  heldMass: HELD_MASS,
  start(device) {
    device.setInitialInput("Target", device.endA.pos);
    return { rot: device.bodies[0].rot };
  },
  beforeStep(device) {
    const { a, state, world } = device;
    if (a)
      device.write(
        "force",
        length(driveTowards(device, a, device.endA.pos, device.vector("Target"), state.rot)) * world.tickRate,
      );
  },
});
