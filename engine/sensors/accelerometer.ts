import { gravityOn } from "../body/traits";
import { port } from "../device/definition";
import type { Device } from "../device/device";
import { compose, fromAngVelInto, type Quat, rotate, scratchQuat, unrotate } from "../math/quat";
import { add, addScaled, cross, sub, type Vec3, vec3 } from "../math/vec3";
import { defineSensor, resolution } from "./sensor";

/** The mean proper acceleration over the last tick, in the part's axes at the middle of that tick. */
function properAcceleration({ a, endA, world, velocity }: Device<unknown, unknown>, hasMoved: boolean): Vec3 {
  const support = vec3(0, 0, a ? gravityOn(a.settings, world.settings.gravity) : world.settings.gravity);
  if (!a || !hasMoved) return unrotate(endA.rot, support);
  const { accumulator, joltBody } = a.assembly;
  const rotationBack = (ticks: number): Quat => fromAngVelInto(scratchQuat(), a.angVel, -ticks * world.tickInterval);
  const leverBefore = rotate(rotationBack(1), sub(endA.pos, joltBody.pos));
  const velocityBefore = add(accumulator.velBefore, cross(accumulator.angVelBefore, leverBefore));
  return unrotate(
    compose(rotationBack(0.5), endA.rot),
    addScaled(support, sub(velocity, velocityBefore), world.tickRate),
  );
}

export const accelerometer = defineSensor({
  summary: "Measures the proper acceleration of its mounting point: the acceleration relative to free fall.",
  law: "The output is the point's mean acceleration over the last tick minus gravity, plus noise, rounded to a multiple of `resolution`. It points up at rest, and is zero in free fall. Before the first tick it is the value at rest.",
  settings: { resolution },
  outputs: { Accel: port("vector", "The proper acceleration in the part's axes, in units/s².") },
  read: (device, noise, latest) => ({ Accel: noise.vector(properAcceleration(device, latest !== undefined)) }),
});
