import type { Assembly } from "../body/assembly";
import { devicesOn } from "../body/body";
import { gravityOn } from "../body/traits";
import type { Motion } from "../math/pose";
import { traceOf } from "../math/tensor";
import { dot, isZero, length, scale, sub, type Vec3 } from "../math/vec3";
import type { World } from "./world";

/** An island sleeps once all in it have stayed below both speeds for the time. */
export interface SleepSettings {
  /** units/s */
  readonly speed: number;
  /** rad/s */
  readonly spin: number;
  /** Seconds. */
  readonly time: number;
}

/** Nothing holds it, and it is falling or being carried off, however slowly. */
const adrift = (world: World, { members }: Assembly): boolean =>
  members.every(
    ({ id, devices }) =>
      world.contacts.pairs.of(id).size === 0 && !devices.some(({ couplesBodies: couplesEnds }) => couplesEnds),
  ) &&
  members.some(
    (body) =>
      world.fluids.carries(body) || (!body.status.wet && gravityOn(body.settings, world.settings.gravity) !== 0),
  );

/** Joints hold it, and neither it nor a body that they join it to touches anything. */
function hangs({ contacts }: World, { members }: Assembly): boolean {
  const joints = devicesOn(members).filter(({ setup, broken }) => setup.kind === "joint" && !broken);
  return (
    joints.length > 0 &&
    !joints.some(({ bodies }) =>
      bodies.some(({ id, assembly }) => !assembly.hasInfiniteMass && contacts.isTouching(id)),
    )
  );
}

/** A body counts as gaining speed if the square of its speed grows by this share in a second. */
const GAIN_RATE = 0.05;
/** Slower motion, in units/s, comes from rounding. A body that is exactly in balance must still sleep. */
const ROUNDING = 5e-4;
/** A jointed body in the open is out of balance above this acceleration, in units/s². */
const BALANCE = 0.05;

/** The square of a speed that stands for all its points. */
const speedSquared = ({ inertia, mass }: Assembly, vel: Vec3, spin: Vec3): number =>
  dot(vel, vel) + (dot(spin, spin) * traceOf(inertia)) / (2 * mass);

/**
 * Whether a slow assembly is out of balance. One that topples or rolls off gains speed tick after tick, which the
 * solver's jitter never does. One that hangs on joints alone has no jitter, so any acceleration shows that it swings.
 */
function isOutOfBalance(
  world: World,
  assembly: Assembly,
  { vel, angVel: spin }: Motion,
  sleep: SleepSettings,
): boolean {
  const { slowMotion: before, gainingTicks: earlier } = assembly.history;
  const growth = 1 + GAIN_RATE * world.tickInterval;
  const least = before ? speedSquared(assembly, before.vel, before.angVel) * growth : Number.POSITIVE_INFINITY;
  const gainingTicks = speedSquared(assembly, vel, spin) > Math.max(least, ROUNDING * ROUNDING) ? earlier + 1 : 0;
  assembly.updateHistory({ gainingTicks, slowMotion: { vel: scale(vel, 1), angVel: scale(spin, 1) } });
  if (!before) return false;
  if (gainingTicks >= Math.max(2, (sleep.time / 2) * world.tickRate)) return true;
  const limit = BALANCE * world.tickInterval;
  return (
    speedSquared(assembly, sub(vel, before.vel), sub(spin, before.angVel)) > limit * limit && hangs(world, assembly)
  );
}

/** Whether an assembly that is awake must stay so. The solver puts to sleep whatever is not kept awake. */
export function restless(world: World, assembly: Assembly, now: Motion): boolean {
  const { sleep } = world.settings;
  const { vel, angVel: spin } = now;
  if (!sleep) return true;
  if (assembly.hasInfiniteMass) return !isZero(vel) || !isZero(spin);
  if (length(vel) <= sleep.speed && length(spin) <= sleep.spin)
    return isOutOfBalance(world, assembly, now, sleep) || adrift(world, assembly);
  if (assembly.history.slowMotion) assembly.updateHistory({ slowMotion: undefined });
  return true;
}
