import type { Body } from "../body";
import { waterAt } from "../fluids/volumes";
import { ticksIn } from "../units";
import type { World } from "../world";

const DAMAGE_PER_SECOND = 5;

/** The seconds for which a body burns after a blast. */
export const BLAZE_SECONDS = 10;

/** The seconds for which a body will yet burn. */
export const burnTime = (world: World, { condition }: Body): number =>
  condition.burnsUntil === undefined ? 0 : (condition.burnsUntil - world.steps) * world.tickInterval;

/** 0 seconds puts it out. */
export function ignite(world: World, body: Body, seconds: number): void {
  const ticks = ticksIn(seconds, world.tickRate);
  body.befall({ burnsUntil: ticks ? world.steps + ticks : undefined });
}

/** One tick of fire. It spreads for as long as it has left, so that two bodies cannot keep each other alight. */
export function burn(world: World, body: Body): void {
  const { burnsUntil = 0 } = body.condition;
  const doused = waterAt(world.settings.water, body.pos, 0) !== undefined;
  if (!doused) world.damage.hurt(body, DAMAGE_PER_SECOND * world.tickInterval, "fire");
  if (doused || world.steps >= burnsUntil) {
    body.befall({ burnsUntil: undefined });
    return;
  }
  for (const other of world.contacts.touching(body.id))
    if (other?.settings.flammable && other.condition.burnsUntil === undefined) other.befall({ burnsUntil });
}
