/**
 * Parenting. A body on a body uses the engine's parent joint. The library itself moves a body parented to a hologram.
 */

import { bodyWithId } from "../core/bridge";
import type { E2Array, Entity } from "../core/values";
import { bodyPhysicsInfo } from "./body-info";
import { entityBody, entityIsValid, requireEntity, tickStamp, virtualEntities } from "./entity";

/** The parents set in this tick. The host reports them only from the next tick. */
const pendingParents = { stamp: -1, byChild: new Map<Body, Entity>() };

export function parentsSetThisTick(): Map<Body, Entity> {
  if (pendingParents.stamp !== tickStamp()) Object.assign(pendingParents, { stamp: tickStamp(), byChild: new Map() });
  return pendingParents.byChild;
}

export interface HologramAttachment {
  readonly hologram: bigint;
  /** The body's pose in the hologram's frame. */
  pos: Vec;
  rotation: Quat;
  /** The flags to restore when the body is unparented. */
  readonly frozen: boolean;
  readonly solid: boolean;
}

export const hologramChildren = new Map<Body, HologramAttachment>();

export function bodyParent(child: Body): Entity {
  const parent = hologramChildren.get(child)?.hologram ?? parentsSetThisTick().get(child);
  if (parent !== undefined) return entityIsValid(parent) ? parent : null;
  const joint = bodyPhysicsInfo(child).joints.find(([type, , isFirst]) => type === "parent" && isFirst);
  return joint ? bodyWithId(joint[1]) : null;
}

/**
 * The entity's parent. The chip returns its carrier's parent.
 * @e2 entity:parent(): entity
 */
export function entityParent(entity: Entity): Entity {
  if (!requireEntity(entity)) return null;
  const body = entityBody(entity);
  return body ? bodyParent(body) : (virtualEntities.get(entity as bigint)?.parent ?? null);
}

/**
 * The entities that are parented directly to this entity.
 * @e2 entity:children(): array
 */
export function entityChildren(entity: Entity): E2Array {
  if (!entityIsValid(entity)) return [undefined];
  const body = entityBody(entity);
  const joined = (body ? bodyPhysicsInfo(body).joints : []).flatMap(([type, other, isFirst]) =>
    type === "parent" && !isFirst ? (bodyWithId(other) ?? []) : [],
  );
  const bodies = [...new Set([...joined, ...parentsSetThisTick().keys(), ...hologramChildren.keys()])];
  return [
    undefined,
    ...bodies.filter((child) => entityBody(child) && bodyParent(child) === (body ?? entity)),
    ...[...virtualEntities].flatMap(([key, { parent }]) => (parent === entity ? [key] : [])),
  ];
}
