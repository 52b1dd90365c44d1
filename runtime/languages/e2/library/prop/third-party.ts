/** The functions of the E2Power and NexusCore add-ons that move and remove entities. None has a limit for each tick. */

import { clearedAtEnd, executeRun } from "../core/run";
import type { Entity } from "../core/values";
import { PLAYER_FEET } from "../entity/body-info";
import { entityBody, entityIsValid, requireEntity, trySoftly } from "../entity/entity";
import { isPlayerEntity } from "../entity/players";
import { entityCollisionGroup } from "../entity/state";
import { destroyChip } from "../self/lifecycle";
import { mayChange, propSetWorldOnly, setBodyVel } from "./edit";
import { clampToMap, placeEntity } from "./place";
import { removeEntity } from "./spawn";

/**
 * From E2Power. Sets the entity's velocity in the world frame, in units/s. As in Garry's Mod, a player gains this velocity
 * instead.
 * @e2 entity:setVel(vector)
 * @e2 bone:setVel(vector)
 */
export function entitySetVel(entity: Entity, vel: Vec): void {
  const target = mayChange(entity) && entityBody(entity);
  if (target) trySoftly(undefined, () => setBodyVel(target, isPlayerEntity(entity) ? target.vel().add(vel) : vel));
}

/**
 * From NexusCore. Adds to a player's velocity, in units/s. The player must have the chip's owner.
 * @e2 entity:applyPlayerForce(vector)
 */
export function playerAddVel(entity: Entity, vel: Vec): void {
  if (isPlayerEntity(entity)) entitySetVel(entity, vel);
}

/**
 * From NexusCore and E2Power. As `setPos`, but also for a player that has the chip's owner.
 * @e2 entity:teleport(vector)
 * @e2 entity:tele(vector)
 */
export function entityTeleport(entity: Entity, pos: Vec): void {
  if (mayChange(entity)) placeEntity(entity, isPlayerEntity(entity) ? clampToMap(pos).sub(PLAYER_FEET) : pos);
}

/**
 * From E2Power. Removes the entity, unless it is a player. For the chip, this is `selfDestruct`.
 * @e2 entity:remove()
 */
export function entityRemove(entity: Entity): void {
  if (entity === true) destroyChip();
  else if (mayChange(entity) && !isPlayerEntity(entity)) removeEntity(entity);
}

/** Each entity that waits to be removed, with the `curtime` of its removal and the entities that it goes with. */
const pendingRemovals = clearedAtEnd(new Map<Entity, { due: number; goesWith: Set<Entity> }>());

const removalUpdates: { stop?: Cancel } = {};

/** When the tick's fuel runs out, the remaining entities wait for the next tick. */
function removeDueEntities(): void {
  for (const [entity, { due, goesWith }] of pendingRemovals) {
    if (!perf()) return;
    if (curtime() < due && [...goesWith].every(entityIsValid) && entityIsValid(entity)) continue;
    pendingRemovals.delete(entity);
    // The chip's removal takes effect at the end of a run, so the removal needs a run of its own.
    if (entityIsValid(entity)) executeRun(() => entityRemove(entity), {});
  }
  if (pendingRemovals.size > 0) return;
  removalUpdates.stop?.();
  removalUpdates.stop = undefined;
}

function pendingRemovalOf(entity: Entity): { due: number; goesWith: Set<Entity> } {
  const removal = pendingRemovals.get(entity) ?? { due: Infinity, goesWith: new Set() };
  pendingRemovals.set(entity, removal);
  removalUpdates.stop ??= onTick(removeDueEntities);
  return removal;
}

/**
 * From E2Power. Removes the entity after a delay in seconds. A reload of the chip cancels the removal.
 * @e2 entity:remove(number)
 */
export function entityRemoveLater(entity: Entity, seconds: number): void {
  if (!mayChange(entity)) return;
  const removal = pendingRemovalOf(entity);
  removal.due = Math.min(removal.due, curtime() + (seconds || 0));
}

/**
 * From E2Power. Removes this entity within a tick of the other's removal. A reload of the chip cancels this.
 * @e2 entity:removeOnDelete(entity)
 */
export function entityRemoveWith(entity: Entity, other: Entity): void {
  // The chip's props are removed with the chip in any case.
  if (mayChange(entity) && requireEntity(other) && other !== true) pendingRemovalOf(entity).goesWith.add(other);
}

/**
 * From NexusCore. Short for `noCollideAll(1)`.
 * @e2 entity:setNoCollideAll()
 */
export function entitySetWorldOnly(entity: Entity): void {
  propSetWorldOnly(entity, 1);
}

/**
 * From NexusCore. Short for `noCollideAll(0)`.
 * @e2 entity:removeNoCollideAll()
 */
export function entityClearWorldOnly(entity: Entity): void {
  propSetWorldOnly(entity, 0);
}

/**
 * From NexusCore and E2Power. 1 after `noCollideAll(1)`.
 * @e2 entity:hasNoCollideAll(): number
 * @e2 entity:isNoCollideAll(): number
 */
export function entityIsWorldOnly(entity: Entity): number {
  return entityCollisionGroup(entity) === 20 ? 1 : 0;
}
