import type { Body } from "../body/body";
import { waterAt } from "../fluids/volumes";
import { ticksIn } from "../math/units";
import type { DamageContext } from "./context";

const DAMAGE_PER_SECOND = 5;

/** How long a body burns after a blast, in seconds. */
export const BLAST_BURN_SECONDS = 10;

/** The remaining burn time, in seconds. */
export const burnTimeLeft = (world: DamageContext, { status }: Body): number =>
  status.burnsUntil === undefined ? 0 : (status.burnsUntil - world.tickCount) * world.tickInterval;

/** A duration of 0 extinguishes the body. */
export function ignite(world: DamageContext, body: Body, seconds: number): void {
  const ticks = ticksIn(seconds, world.tickRate);
  body.setStatus({ burnsUntil: ticks ? world.tickCount + ticks : undefined });
}

/**
 * Advances a fire by one tick. A fire spreads with its remaining time, so two bodies cannot keep reigniting each other.
 */
export function burn(world: DamageContext, body: Body): void {
  const { burnsUntil = 0 } = body.status;
  const isUnderWater = waterAt(world.settings.water, body.pos, 0) !== undefined;
  if (!isUnderWater) world.damage.apply(body, DAMAGE_PER_SECOND * world.tickInterval, "fire");
  if (isUnderWater || world.tickCount >= burnsUntil) {
    body.setStatus({ burnsUntil: undefined });
    return;
  }
  for (const other of world.contacts.bodiesTouching(body.id))
    if (other?.settings.flammable && other.status.burnsUntil === undefined) other.setStatus({ burnsUntil });
}
