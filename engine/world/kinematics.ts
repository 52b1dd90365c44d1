import { type Body, devicesOn, poseAfterOriginChange } from "../body/body";
import type { Pose } from "../math/pose";
import { rotationVectorBetween } from "../math/quat";
import { ticksIn } from "../math/units";
import { cross, isZero, length, scale, sub, ZERO } from "../math/vec3";
import type { World } from "./world";

/** Sends a kinematic body's origin to a pose, at a steady speed and spin. It takes at least a tick. */
export function setKinematicTarget(world: World, body: Body, to: Partial<Pose>, seconds: number): void {
  const target = poseAfterOriginChange(body.settings.shape, body.pose, to);
  body.setStatus({ course: { ...target, arrival: world.tickCount + Math.max(1, ticksIn(seconds, world.tickRate)) } });
}

function steer(world: World, body: Body): void {
  const { assembly, status: condition } = body;
  if (!condition.course || assembly.isStatic) return;
  const rate = world.tickRate / Math.max(1, condition.course.arrival - world.tickCount);
  const spin = scale(rotationVectorBetween(body.rot, condition.course.rot), rate);
  const vel = scale(sub(condition.course.pos, body.pos), rate);
  assembly.setVelocity(sub(vel, cross(spin, sub(body.pos, assembly.joltBody.pos))), spin);
}

/** The limits may have held it back; it then goes on until it is there. */
function stopOnArrival(world: World, body: Body): void {
  const { assembly, status: condition } = body;
  if (!condition.course || world.tickCount < condition.course.arrival) return;
  const { speedLimit, spinLimit } = assembly.limits;
  const { velBefore, angVelBefore: spinBefore } = assembly.accumulator;
  if (length(velBefore) > 0.999 * speedLimit || length(spinBefore) > 0.999 * spinLimit) return;
  body.setStatus({ course: undefined });
  assembly.setVelocity(ZERO, ZERO);
}

export function driveKinematics(world: World): void {
  for (const body of world.bodyTable.driven.bodies) {
    if (!body.settings.kinematic) continue;
    steer(world, body);
    const { joltBody: rigid } = body.assembly;
    if (isZero(rigid.vel) && isZero(rigid.angVel)) continue;
    rigid.wake();
    // The solver does not wake what hangs from it.
    for (const device of devicesOn(body.assembly.members)) device.wake();
  }
}

export function stopArrivals(world: World): void {
  for (const body of world.bodyTable.driven.bodies) stopOnArrival(world, body);
}
