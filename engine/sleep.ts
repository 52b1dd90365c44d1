import type { Assembly } from "./assembly";
import { isZero, length } from "./math/vec3";
import { gravityOn } from "./traits";
import type { Controller, World } from "./world";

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

function restless(world: World, assembly: Assembly, { speed, spin }: SleepSettings): boolean {
  const { rigid, fixed } = assembly;
  if (fixed) return !isZero(rigid.vel) || !isZero(rigid.spin);
  return length(rigid.vel) > speed || length(rigid.spin) > spin || adrift(world, assembly);
}

/** The solver puts to sleep whatever this does not keep awake. */
export const sleep: Controller = {
  beforeStep(world) {
    const settings = world.settings.sleep;
    for (const assembly of world.assemblies)
      if (assembly.rigid.awake && (!settings || restless(world, assembly, settings))) assembly.rigid.wake();
  },
};
