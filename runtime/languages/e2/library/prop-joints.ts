/** Making welds and no-collides, and cutting joints. */
import { Call } from "../../../protocol/index";
import { callHost, idOfBody } from "./bridge";
import { constraintsOf } from "./constraints";
import { type Entity, physicsOf, unlessRefused, WORLD_ENTITY, wantedBody } from "./entity";

/** Either end may be the world. Scripts join the same two again and again, so that is done once. */
function joinEntities(first: Entity, second: Entity, kind: string, join: (a: Body, b: Body | null) => void): void {
  const [one, two] = first === WORLD_ENTITY ? [second, first] : [first, second];
  const a = wantedBody(one);
  const b = two === WORLD_ENTITY ? two : wantedBody(two);
  if (!a || !b || a === b || constraintsOf(a).some(([each, other]) => each === kind && other === b)) return;
  unlessRefused(undefined, () => join(a, physicsOf(b)));
}

/**
 * Welds two entities as they stand, perhaps with a force limit. Welded bodies never collide with each other here.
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
 * Cuts its joints of a kind such as "weld": all of them, or those with one other entity.
 * @e2 entity:constraintBreak(string)
 * @e2 entity:constraintBreak(string, entity)
 */
export function cutJointsOfKind(entity: Entity, word: string | undefined, only?: Entity): void {
  const own = wantedBody(entity);
  if (!own || entity === true) return;
  for (const [kind, other, type] of constraintsOf(own)) {
    if ((word?.toLowerCase() ?? kind) !== kind || (only !== undefined && other !== (physicsOf(only) ?? only))) continue;
    const otherId = other === WORLD_ENTITY ? 0 : idOfBody(other as Body);
    unlessRefused(undefined, () => callHost(Call.Unweld, idOfBody(own), otherId, type));
  }
}

/**
 * Cuts all its joints, or those with one other entity. The chip has none that can be cut.
 * @e2 entity:constraintBreak()
 * @e2 entity:constraintBreak(entity)
 */
export function cutJoints(entity: Entity, only?: Entity): void {
  cutJointsOfKind(entity, undefined, only);
}
