/** Creating welds and no-collides, and removing joints. */
import { host, idOfBody } from "../core/bridge";
import type { Entity } from "../core/values";
import { entityBody, requireBody, trySoftly, WORLD_ENTITY } from "../entity/entity";
import { entityJoints } from "./queries";

/** Either end may be the world. Scripts often join the same pair repeatedly, so an existing joint is not duplicated. */
function joinEntities(first: Entity, second: Entity, kind: string, join: (a: Body, b: Body | null) => void): void {
  const [one, two] = first === WORLD_ENTITY ? [second, first] : [first, second];
  const a = requireBody(one);
  const b = two === WORLD_ENTITY ? two : requireBody(two);
  if (!a || !b || a === b || entityJoints(a).some(([each, other]) => each === kind && other === b)) return;
  trySoftly(undefined, () => join(a, entityBody(b)));
}

/**
 * Welds two entities in their current poses. The first number is an optional force limit. Welded bodies never collide
 * with each other in Tickchip.
 * @e2 weld(entity, entity)
 * @e2 entity:weld(entity)
 * @e2 entity:weld(entity, number, number)
 */
export function weldEntities(first: Entity, second: Entity, forceLimit = 0): void {
  joinEntities(first, second, "weld", (a, b) => weld(a, b, forceLimit));
}

/**
 * Lets two entities pass through each other.
 * @e2 noCollide(entity, entity)
 * @e2 entity:noCollide(entity)
 */
export function noCollideEntities(first: Entity, second: Entity): void {
  joinEntities(first, second, "nocollide", noCollide);
}

/**
 * Removes the entity's joints of a kind, such as "weld". With a second entity, only joints between the two are removed.
 * @e2 entity:constraintBreak(string)
 * @e2 entity:constraintBreak(string, entity)
 */
export function removeJointsOfKind(entity: Entity, kindName: string | undefined, peer?: Entity): void {
  const body = requireBody(entity);
  if (!body || entity === true) return;
  for (const [kind, other, type] of entityJoints(body)) {
    if ((kindName?.toLowerCase() ?? kind) !== kind || (peer !== undefined && other !== (entityBody(peer) ?? peer)))
      continue;
    const otherId = other === WORLD_ENTITY ? 0 : idOfBody(other as Body);
    trySoftly(undefined, () => host.cutJoints(idOfBody(body), otherId, type));
  }
}

/**
 * Removes the entity's joints. With a second entity, only joints between the two are removed. The chip itself has no
 * joints to remove.
 * @e2 entity:constraintBreak()
 * @e2 entity:constraintBreak(entity)
 */
export function removeJoints(entity: Entity, peer?: Entity): void {
  removeJointsOfKind(entity, undefined, peer);
}
