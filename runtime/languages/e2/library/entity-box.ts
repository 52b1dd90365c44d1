/** An entity's size. The chip has its carrier's. */

import { chipCarrier, type Entity, phantoms, wantedBody } from "./entity";
import { bodyMeasures, isPlayerBody, PLAYER_FEET } from "./entity-measures";
import { entityAxisOut, entityPointIn, entityPointOut, entityPos } from "./entity-pose";
import { isPlayerEntity } from "./player-owner";
import { Vector } from "./values";
import { componentAt, componentsMap } from "./vector-components";

export type Box = [min: Vec, max: Vec];

function entityBox(entity: Entity): Box {
  const own = wantedBody(entity);
  if (!own) return phantoms.get(entity as bigint)?.box?.() ?? [new Vector(0, 0, 0), new Vector(0, 0, 0)];
  const { min, max } = bodyMeasures(own);
  const box: Box = [new Vector(...min), new Vector(...max)];
  return isPlayerBody(own) ? [box[0].sub(PLAYER_FEET), box[1].sub(PLAYER_FEET)] : box;
}

/** The entity in whose frame the box is. */
function boxFrame(entity: Entity): Entity {
  return entity === true ? (chipCarrier ?? true) : entity;
}

/**
 * The lowest corner of its box, in its own frame.
 * @e2 entity:boxMin(): vector
 * @e2 entity:aabbMin(): vector
 */
export function entityBoxMin(entity: Entity): Vec {
  return entityBox(entity)[0];
}

/**
 * The highest corner of its box, in its own frame.
 * @e2 entity:boxMax(): vector
 * @e2 entity:aabbMax(): vector
 */
export function entityBoxMax(entity: Entity): Vec {
  return entityBox(entity)[1];
}

/**
 * The sides of its box.
 * @e2 entity:boxSize(): vector
 * @e2 entity:aabbSize(): vector
 */
export function entityBoxSize(entity: Entity): Vec {
  const [min, max] = entityBox(entity);
  return max.sub(min);
}

/**
 * The height of its box.
 * @e2 entity:height(): number
 */
export function entityHeight(entity: Entity): number {
  return entityBoxSize(entity).z;
}

/**
 * Half of its box's diagonal.
 * @e2 entity:radius(): number
 * @e2 entity:getModelRadius(): number
 */
export function entityRadius(entity: Entity): number {
  return entityBoxSize(entity).length() / 2;
}

/**
 * The middle of its box, in its own frame.
 * @e2 entity:boxCenter(): vector
 */
export function entityBoxCenter(entity: Entity): Vec {
  const [min, max] = entityBox(entity);
  return min.add(max).mul(0.5);
}

/**
 * The middle of its box, in the world.
 * @e2 entity:boxCenterW(): vector
 */
export function entityBoxCenterW(entity: Entity): Vec {
  return entityPointOut(boxFrame(entity), entityBoxCenter(entity));
}

/**
 * The sides of the world-aligned box round its own.
 * @e2 entity:aabbWorldSize(): vector
 */
export function entityWorldBoxSize(entity: Entity): Vec {
  const size = entityBoxSize(entity);
  if (isPlayerEntity(entity)) return size;
  return [new Vector(size.x, 0, 0), new Vector(0, size.y, 0), new Vector(0, 0, size.z)]
    .map((side) => componentsMap(entityAxisOut(boxFrame(entity), side), Math.abs))
    .reduce((sum, side) => sum.add(side));
}

export function entityWorldBox(entity: Entity): Box {
  const [middle, half] = [entityBoxCenterW(entity), entityWorldBoxSize(entity).mul(0.5)];
  return [middle.sub(half), middle.add(half)];
}

/**
 * The lowest corner of the world-aligned box round its own.
 * @e2 entity:aabbWorldMin(): vector
 */
export function entityWorldBoxMin(entity: Entity): Vec {
  return entityWorldBox(entity)[0];
}

/**
 * The highest corner of the world-aligned box round its own.
 * @e2 entity:aabbWorldMax(): vector
 */
export function entityWorldBoxMax(entity: Entity): Vec {
  return entityWorldBox(entity)[1];
}

function nearestInBox([min, max]: Box, point: Vec): Vec {
  return componentsMap(point, (part, place) =>
    Math.min(Math.max(part, componentAt(min, place)), componentAt(max, place)),
  );
}

/**
 * The point of its box that is nearest to a point, both in the world.
 * @e2 entity:nearestPoint(vector): vector
 */
export function entityNearestPoint(entity: Entity, point: Vec): Vec {
  // A player's box does not turn with it.
  if (isPlayerEntity(entity))
    return nearestInBox(entityBox(entity), point.sub(entityPos(entity))).add(entityPos(entity));
  const frame = boxFrame(entity);
  return entityPointOut(frame, nearestInBox(entityBox(entity), entityPointIn(frame, point)));
}

/**
 * The volume of its shapes, in units³.
 * @e2 entity:volume(): number
 */
export function entityVolume(entity: Entity): number {
  const own = wantedBody(entity);
  return own ? bodyMeasures(own).volume : 0;
}

/**
 * The area of its shapes, in units².
 * @e2 entity:surfaceArea(): number
 */
export function entitySurfaceArea(entity: Entity): number {
  const own = wantedBody(entity);
  return own ? bodyMeasures(own).area : 0;
}
