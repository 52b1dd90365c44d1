import type { Assembly } from "./assembly";
import type { Motion } from "./math/pose";
import { isZero, length } from "./math/vec3";
import { gravityOn } from "./traits";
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
    ({ id, devices }) => world.contacts.touches.of(id).size === 0 && !devices.some(({ links }) => links.length),
  ) &&
  members.some(
    (body) =>
      world.fluids.carries(body) || (!body.condition.wet && gravityOn(body.settings, world.settings.gravity) !== 0),
  );

/** Whether an assembly that is awake must stay so. The solver puts to sleep whatever is not kept awake. */
export function restless(world: World, assembly: Assembly, { vel, spin }: Motion): boolean {
  const { sleep } = world.settings;
  if (!sleep) return true;
  if (assembly.fixed) return !isZero(vel) || !isZero(spin);
  return length(vel) > sleep.speed || length(spin) > sleep.spin || adrift(world, assembly);
}
