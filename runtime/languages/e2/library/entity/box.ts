/** An entity's bounding box, volume and area. The chip reports those of its carrier. */

import { type Entity, Vector } from "../core/values";
import { componentAt, componentsMap } from "../vector/components";
import { bodyGeometryInfo, isPlayerBody, PLAYER_FEET } from "./body-info";
import { chipCarrier, requireBody, virtualEntities } from "./entity";
import { isPlayerEntity } from "./players";
import { entityDirectionToWorld, entityPointToLocal, entityPointToWorld, entityPos } from "./pose";

export type Box = [min: Vec, max: Vec];

function entityBox(entity: Entity): Box {
  const body = requireBody(entity);
  if (!body) return virtualEntities.get(entity as bigint)?.box?.() ?? [new Vector(0, 0, 0), new Vector(0, 0, 0)];
  const { min, max } = bodyGeometryInfo(body);
  const box: Box = [new Vector(...min), new Vector(...max)];
  return isPlayerBody(body) ? [box[0].sub(PLAYER_FEET), box[1].sub(PLAYER_FEET)] : box;
}

/** The entity whose local frame the bounding box is in. */
function boxFrame(entity: Entity): Entity {
  return entity === true ? (chipCarrier ?? true) : entity;
}

/**
 * The minimum corner of the entity's bounding box, in its local frame.
 * @e2 entity:boxMin(): vector
 * @e2 entity:aabbMin(): vector
 */
export function entityBoxMin(entity: Entity): Vec {
  return entityBox(entity)[0];
}

/**
 * The maximum corner of the entity's bounding box, in its local frame.
 * @e2 entity:boxMax(): vector
 * @e2 entity:aabbMax(): vector
 */
export function entityBoxMax(entity: Entity): Vec {
  return entityBox(entity)[1];
}

/**
 * The size of the entity's bounding box along its local axes, in units.
 * @e2 entity:boxSize(): vector
 * @e2 entity:aabbSize(): vector
 */
export function entityBoxSize(entity: Entity): Vec {
  const [min, max] = entityBox(entity);
  return max.sub(min);
}

/**
 * The height of the entity's bounding box, in units.
 * @e2 entity:height(): number
 */
export function entityHeight(entity: Entity): number {
  return entityBoxSize(entity).z;
}

/**
 * Half the diagonal of the entity's bounding box, in units.
 * @e2 entity:radius(): number
 * @e2 entity:getModelRadius(): number
 */
export function entityRadius(entity: Entity): number {
  return entityBoxSize(entity).length() / 2;
}

/**
 * The centre of the entity's bounding box, in its local frame.
 * @e2 entity:boxCenter(): vector
 */
export function entityBoxCenter(entity: Entity): Vec {
  const [min, max] = entityBox(entity);
  return min.add(max).mul(0.5);
}

/**
 * The centre of the entity's bounding box, in the world frame.
 * @e2 entity:boxCenterW(): vector
 */
export function entityBoxCenterW(entity: Entity): Vec {
  return entityPointToWorld(boxFrame(entity), entityBoxCenter(entity));
}

/**
 * The size of the world-aligned box that encloses the entity's bounding box, in units.
 * @e2 entity:aabbWorldSize(): vector
 */
export function entityWorldBoxSize(entity: Entity): Vec {
  const size = entityBoxSize(entity);
  if (isPlayerEntity(entity)) return size;
  return [new Vector(size.x, 0, 0), new Vector(0, size.y, 0), new Vector(0, 0, size.z)]
    .map((side) => componentsMap(entityDirectionToWorld(boxFrame(entity), side), Math.abs))
    .reduce((sum, side) => sum.add(side));
}

export function entityWorldBox(entity: Entity): Box {
  const [middle, half] = [entityBoxCenterW(entity), entityWorldBoxSize(entity).mul(0.5)];
  return [middle.sub(half), middle.add(half)];
}

/**
 * The minimum corner of the world-aligned box that encloses the entity's bounding box.
 * @e2 entity:aabbWorldMin(): vector
 */
export function entityWorldBoxMin(entity: Entity): Vec {
  return entityWorldBox(entity)[0];
}

/**
 * The maximum corner of the world-aligned box that encloses the entity's bounding box.
 * @e2 entity:aabbWorldMax(): vector
 */
export function entityWorldBoxMax(entity: Entity): Vec {
  return entityWorldBox(entity)[1];
}

function nearestInBox([min, max]: Box, point: Vec): Vec {
  return componentsMap(point, (component, axis) =>
    Math.min(Math.max(component, componentAt(min, axis)), componentAt(max, axis)),
  );
}

/**
 * The point of the entity's bounding box that is nearest to the given point. Both points are in the world frame.
 * @e2 entity:nearestPoint(vector): vector
 */
export function entityNearestPoint(entity: Entity, point: Vec): Vec {
  // A player's bounding box stays world-aligned.
  if (isPlayerEntity(entity))
    return nearestInBox(entityBox(entity), point.sub(entityPos(entity))).add(entityPos(entity));
  const frame = boxFrame(entity);
  return entityPointToWorld(frame, nearestInBox(entityBox(entity), entityPointToLocal(frame, point)));
}

/**
 * The total volume of the entity's shapes, in units³.
 * @e2 entity:volume(): number
 */
export function entityVolume(entity: Entity): number {
  const body = requireBody(entity);
  return body ? bodyGeometryInfo(body).volume : 0;
}

/**
 * The total surface area of the entity's shapes, in units².
 * @e2 entity:surfaceArea(): number
 */
export function entitySurfaceArea(entity: Entity): number {
  const body = requireBody(entity);
  return body ? bodyGeometryInfo(body).area : 0;
}
