import { type Body, devicesOn, repose } from "./body";
import type { Pose } from "./math/pose";
import { turnBetween } from "./math/quat";
import { cross, isZero, length, scale, sub, ZERO } from "./math/vec3";
import { ticksIn } from "./units";
import type { World } from "./world";

/** Sends a kinematic body's origin to a pose, at a steady speed and spin. It takes at least a tick. */
export function setCourse(world: World, body: Body, to: Partial<Pose>, seconds: number): void {
  const target = repose(body.settings.form, body.pose, to);
  body.befall({ course: { ...target, arrival: world.steps + Math.max(1, ticksIn(seconds, world.tickRate)) } });
}

function steer(world: World, body: Body): void {
  const { assembly, condition } = body;
  if (!condition.course || assembly.pinned) return;
  const rate = world.tickRate / Math.max(1, condition.course.arrival - world.steps);
  const spin = scale(turnBetween(body.rot, condition.course.rot), rate);
  const vel = scale(sub(condition.course.pos, body.pos), rate);
  assembly.setVelocity(sub(vel, cross(spin, sub(body.pos, assembly.rigid.pos))), spin);
}

/** The limits may have held it back; it then goes on until it is there. */
function stopOnArrival(world: World, body: Body): void {
  const { assembly, condition } = body;
  if (!condition.course || world.steps < condition.course.arrival) return;
  const { speedLimit, spinLimit } = assembly.limits;
  const { velBefore, spinBefore } = assembly.tally;
  if (length(velBefore) > 0.999 * speedLimit || length(spinBefore) > 0.999 * spinLimit) return;
  body.befall({ course: undefined });
  assembly.setVelocity(ZERO, ZERO);
}

export function driveKinematics(world: World): void {
  for (const body of world.roster.driven.bodies) {
    if (!body.settings.kinematic) continue;
    steer(world, body);
    const { rigid } = body.assembly;
    if (isZero(rigid.vel) && isZero(rigid.spin)) continue;
    rigid.wake();
    // The solver does not wake what hangs from it.
    for (const device of devicesOn(body.assembly.members)) device.wake();
  }
}

export function stopArrivals(world: World): void {
  for (const body of world.roster.driven.bodies) stopOnArrival(world, body);
}
