import type { Body } from "../body/body";
import { waterAt } from "../fluids/volumes";
import { ticksIn } from "../math/units";
import type { World } from "../world/world";

const DAMAGE_PER_SECOND = 5;

/** The seconds for which a body burns after a blast. */
export const BLAZE_SECONDS = 10;

/** The seconds for which a body will yet burn. */
export const burnTimeLeft = (world: World, { status: condition }: Body): number =>
  condition.burnsUntil === undefined ? 0 : (condition.burnsUntil - world.tickCount) * world.tickInterval;

/** 0 seconds puts it out. */
export function ignite(world: World, body: Body, seconds: number): void {
  const ticks = ticksIn(seconds, world.tickRate);
  body.setStatus({ burnsUntil: ticks ? world.tickCount + ticks : undefined });
}

/** One tick of fire. It spreads for as long as it has left, so that two bodies cannot keep each other alight. */
export function burn(world: World, body: Body): void {
  const { burnsUntil = 0 } = body.status;
  const doused = waterAt(world.settings.water, body.pos, 0) !== undefined;
  if (!doused) world.damage.apply(body, DAMAGE_PER_SECOND * world.tickInterval, "fire");
  if (doused || world.tickCount >= burnsUntil) {
    body.setStatus({ burnsUntil: undefined });
    return;
  }
  for (const other of world.contacts.bodiesTouching(body.id))
    if (other?.settings.flammable && other.status.burnsUntil === undefined) other.setStatus({ burnsUntil });
}
