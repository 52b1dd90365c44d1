import type { Assembly } from "../body/assembly";
import { gravityOn } from "../body/traits";
import { devicesOn } from "../device/graph";
import type { Motion } from "../math/pose";
import { traceOf } from "../math/tensor";
import { dot, isZero, length, scale, sub, type Vec3 } from "../math/vec3";
import type { World } from "./world";

/** An island falls asleep when all of its assemblies have stayed below both speeds for `time`. */
export interface SleepSettings {
  /** units/s */
  readonly speed: number;
  /** rad/s */
  readonly spin: number;
  /** Seconds. */
  readonly time: number;
}

/** Whether the assembly has no contact or constraint, and gravity or a fluid is moving it, however slowly. */
const isDrifting = (world: World, { members }: Assembly): boolean =>
  members.every(
    ({ id, devices }) => world.contacts.pairs.of(id).size === 0 && !devices.some(({ couplesBodies }) => couplesBodies),
  ) &&
  members.some(
    (body) =>
      world.fluids.isCarriedByFlow(body) ||
      (!body.status.wet && gravityOn(body.settings, world.settings.gravity) !== 0),
  );

/** Whether the assembly has joints, and no dynamic body at either end of them touches anything. */
function isHanging({ contacts }: World, { members }: Assembly): boolean {
  const joints = devicesOn(members).filter(({ setup, broken }) => setup.kind === "joint" && !broken);
  return (
    joints.length > 0 &&
    !joints.some(({ bodies }) =>
      bodies.some(({ id, assembly }) => !assembly.hasInfiniteMass && contacts.isTouching(id)),
    )
  );
}

/** A body counts as accelerating if its squared speed grows by this fraction per second. */
const GAIN_RATE = 0.05;
/** Speeds below this many units/s are rounding errors. A body in exact equilibrium must still fall asleep. */
const MIN_SPEED = 5e-4;
/** A hanging body is out of equilibrium above this acceleration, in units/s². */
const MAX_RESTING_ACCELERATION = 0.05;

/** A squared speed that represents the whole assembly, including its rotation. */
const speedSquared = ({ inertia, mass }: Assembly, vel: Vec3, angVel: Vec3): number =>
  dot(vel, vel) + (dot(angVel, angVel) * traceOf(inertia)) / (2 * mass);

/**
 * Whether a slow assembly is out of equilibrium. A body that topples or rolls away gains speed in consecutive ticks,
 * which solver jitter never does. A body that only hangs from joints has no jitter, so any acceleration means that it
 * is swinging.
 */
function isOutOfEquilibrium(world: World, assembly: Assembly, { vel, angVel }: Motion, sleep: SleepSettings): boolean {
  const { lastSlowVelocity: before, acceleratingTicks: earlier } = assembly.history;
  const growth = 1 + GAIN_RATE * world.tickInterval;
  const threshold = before ? speedSquared(assembly, before.vel, before.angVel) * growth : Number.POSITIVE_INFINITY;
  const acceleratingTicks =
    speedSquared(assembly, vel, angVel) > Math.max(threshold, MIN_SPEED * MIN_SPEED) ? earlier + 1 : 0;
  assembly.updateHistory({ acceleratingTicks, lastSlowVelocity: { vel: scale(vel, 1), angVel: scale(angVel, 1) } });
  if (!before) return false;
  if (acceleratingTicks >= Math.max(2, (sleep.time / 2) * world.tickRate)) return true;
  const limit = MAX_RESTING_ACCELERATION * world.tickInterval;
  return (
    speedSquared(assembly, sub(vel, before.vel), sub(angVel, before.angVel)) > limit * limit &&
    isHanging(world, assembly)
  );
}

/** Whether an awake assembly must stay awake. Jolt puts to sleep every body that the engine does not keep awake. */
export function mustStayAwake(world: World, assembly: Assembly, now: Motion): boolean {
  const { sleep } = world.settings;
  const { vel, angVel } = now;
  if (!sleep) return true;
  if (assembly.hasInfiniteMass) return !isZero(vel) || !isZero(angVel);
  if (length(vel) <= sleep.speed && length(angVel) <= sleep.spin)
    return isOutOfEquilibrium(world, assembly, now, sleep) || isDrifting(world, assembly);
  if (assembly.history.lastSlowVelocity) assembly.updateHistory({ lastSlowVelocity: undefined });
  return true;
}
