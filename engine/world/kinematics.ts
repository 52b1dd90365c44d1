import { type Body, poseAfterOriginChange } from "../body/body";
import { devicesOn } from "../device/graph";
import type { Pose } from "../math/pose";
import { rotationVectorBetween } from "../math/quat";
import { ticksIn } from "../math/units";
import { cross, isZero, length, scale, sub, ZERO } from "../math/vec3";
import type { World } from "./world";

/**
 * Moves a kinematic body's origin to a pose at constant linear and angular velocity. The move takes at least one tick.
 */
export function setKinematicTarget(world: World, body: Body, to: Partial<Pose>, seconds: number): void {
  const target = poseAfterOriginChange(body.settings.shape, body.pose, to);
  body.setStatus({
    kinematicTarget: { ...target, arrival: world.tickCount + Math.max(1, ticksIn(seconds, world.tickRate)) },
  });
}

function steer(world: World, body: Body): void {
  const { assembly, status } = body;
  if (!status.kinematicTarget || assembly.isStatic) return;
  const rate = world.tickRate / Math.max(1, status.kinematicTarget.arrival - world.tickCount);
  const angVel = scale(rotationVectorBetween(body.rot, status.kinematicTarget.rot), rate);
  const vel = scale(sub(status.kinematicTarget.pos, body.pos), rate);
  assembly.setVelocity(sub(vel, cross(angVel, sub(body.pos, assembly.joltBody.pos))), angVel);
}

/** A body that a velocity limit has slowed continues past its arrival time until it reaches the target. */
function stopOnArrival(world: World, body: Body): void {
  const { assembly, status } = body;
  if (!status.kinematicTarget || world.tickCount < status.kinematicTarget.arrival) return;
  const { speedLimit, spinLimit } = assembly.limits;
  const { velBefore, angVelBefore } = assembly.accumulator;
  if (length(velBefore) > 0.999 * speedLimit || length(angVelBefore) > 0.999 * spinLimit) return;
  body.setStatus({ kinematicTarget: undefined });
  assembly.setVelocity(ZERO, ZERO);
}

export function driveKinematics(world: World): void {
  for (const body of world.bodyTable.kinematic.bodies) {
    if (!body.settings.kinematic) continue;
    steer(world, body);
    const { joltBody } = body.assembly;
    if (isZero(joltBody.vel) && isZero(joltBody.angVel)) continue;
    joltBody.wake();
    // Jolt does not wake the bodies that are jointed to a kinematic body.
    for (const device of devicesOn(body.assembly.members)) device.wake();
  }
}

export function stopArrivedKinematics(world: World): void {
  for (const body of world.bodyTable.kinematic.bodies) stopOnArrival(world, body);
}
