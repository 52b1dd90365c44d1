/** Creating welds and no-collides, and removing joints. */
import { host, idOfBody } from "../core/bridge";
import type { Entity } from "../core/values";
import { entityBody, requireBody, tickStamp, trySoftly, WORLD_ENTITY } from "../entity/entity";
import { type EntityJoint, entityJoints, jointKindOf } from "./queries";

/** The joints that the script has added or removed in this tick, in order. The host reports them only from the next. */
const jointChanges = { stamp: -1, list: [] as [a: Body, b: Entity, type: string, isAdded: boolean][] };

function jointChangesThisTick(): typeof jointChanges.list {
  if (jointChanges.stamp !== tickStamp()) Object.assign(jointChanges, { stamp: tickStamp(), list: [] });
  return jointChanges.list;
}

export function noteJointAdded(a: Body, b: Entity, type: string): void {
  jointChangesThisTick().push([a, b, type, true]);
}

/** One joint for each type and other end, as the body's joints will be after this tick's changes. */
function jointsAfterChanges(body: Body): EntityJoint[] {
  let joints: EntityJoint[] = [];
  const update = (other: Entity, type: string, isAdded: boolean): void => {
    joints = joints.filter((joint) => joint[1] !== other || joint[2] !== type);
    if (isAdded) joints.push([jointKindOf(type), other, type]);
  };
  for (const [, other, type] of entityJoints(body)) update(other, type, true);
  for (const [a, b, type, isAdded] of jointChangesThisTick())
    if (a === body || b === body) update(a === body ? b : a, type, isAdded);
  return joints;
}

/** Either end may be the world. Scripts often join the same pair repeatedly, so an existing joint is not duplicated. */
function joinEntities(first: Entity, second: Entity, type: string, join: (a: Body, b: Body | null) => void): void {
  const [one, two] = first === WORLD_ENTITY ? [second, first] : [first, second];
  const a = requireBody(one);
  const b = two === WORLD_ENTITY ? two : requireBody(two);
  if (!a || !b || a === b) return;
  const change = jointChangesThisTick().findLast(
    ([p, q, each]) => each === type && ((p === a && q === b) || (p === b && q === a)),
  );
  if (change ? change[3] : entityJoints(a).some(([, other, each]) => each === type && other === b)) return;
  trySoftly(undefined, () => {
    join(a, entityBody(b));
    noteJointAdded(a, b, type);
  });
}

/**
 * Welds two entities in their current poses. The first number is an optional force limit. Welded bodies never collide
 * with each other in Tickchip.
 * @e2 weld(entity, entity)
 * @e2 entity:weld(entity)
 * @e2 entity:weld(entity, number, number)
 * @e2 entity:weld(bone)
 * @e2 entity:weld(bone, number, number)
 * @e2 bone:weld(entity)
 * @e2 bone:weld(entity, number, number)
 * @e2 bone:weld(bone)
 * @e2 bone:weld(bone, number, number)
 */
export function weldEntities(first: Entity, second: Entity, forceLimit = 0): void {
  joinEntities(first, second, "weld", (a, b) => weld(a, b, forceLimit));
}

/**
 * Lets two entities pass through each other.
 * @e2 noCollide(entity, entity)
 * @e2 entity:noCollide(entity)
 * @e2 entity:noCollide(bone)
 * @e2 bone:noCollide(entity)
 * @e2 bone:noCollide(bone)
 */
export function noCollideEntities(first: Entity, second: Entity): void {
  joinEntities(first, second, "noCollide", noCollide);
}

/**
 * Removes the entity's joints of a kind, such as "weld". With a second entity, only joints between the two are removed.
 * @e2 entity:constraintBreak(string)
 * @e2 entity:constraintBreak(string, entity)
 * @e2 entity:removeConstraint(string)
 */
export function removeJointsOfKind(entity: Entity, kindName: string | undefined, peer?: Entity): void {
  const body = requireBody(entity);
  if (!body || entity === true) return;
  for (const [kind, other, type] of jointsAfterChanges(body)) {
    if ((kindName?.toLowerCase() ?? kind) !== kind || (peer !== undefined && other !== (entityBody(peer) ?? peer)))
      continue;
    const otherId = other === WORLD_ENTITY ? 0 : idOfBody(other as Body);
    trySoftly(undefined, () => {
      host.cutJoints(idOfBody(body), otherId, type);
      jointChangesThisTick().push([body, other, type, false]);
    });
  }
}

/**
 * Removes the entity's joints. With a second entity, only joints between the two are removed. The chip itself has no
 * joints to remove.
 * @e2 entity:constraintBreak()
 * @e2 entity:constraintBreak(entity)
 * @e2 entity:removeAllConstraints()
 * @e2 entity:unConstrain()
 */
export function removeJoints(entity: Entity, peer?: Entity): void {
  removeJointsOfKind(entity, undefined, peer);
}
