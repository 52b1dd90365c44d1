/** The functions that cast a ranger. A hull is a world-aligned box, given by its size or by two corners. */

import { type Entity, Vector } from "../core/values";
import { entityWorldBox } from "../entity/box";
import { entityBody, entityIsValid, requireEntity } from "../entity/entity";
import { entityDirectionToWorld, entityPos, entityUp } from "../entity/pose";
import { type Ranger, rangerCast } from "./settings";

/**
 * Casts from one world point to another. The `Hull` forms sweep a world-aligned box, given by its size or by two
 * corners.
 * @e2 rangerOffset(vector, vector): ranger
 * @e2 rangerOffsetHull(vector, vector, vector): ranger
 * @e2 rangerOffsetHull(vector, vector, vector, vector): ranger
 */
export function rangerBetween(from: Vec, to: Vec, corner?: Vec, opposite?: Vec): Ranger {
  return rangerCast(from.mul(1), to.mul(1), corner, opposite);
}

/**
 * Casts for a distance in units, from a world point along a world direction. The `Hull` forms sweep a world-aligned
 * box, given by its size or by two corners.
 * @e2 rangerOffset(number, vector, vector): ranger
 * @e2 rangerOffsetHull(number, vector, vector, vector): ranger
 * @e2 rangerOffsetHull(number, vector, vector, vector, vector): ranger
 */
export function rangerAlong(distance: number, from: Vec, direction: Vec, corner?: Vec, opposite?: Vec): Ranger {
  return rangerCast(from.mul(1), direction.normalized().mul(distance).add(from), corner, opposite);
}

/**
 * Casts for a distance in units, from the chip along its up direction. The `Hull` forms sweep a world-aligned box,
 * given by its size or by two corners.
 * @e2 ranger(number): ranger
 * @e2 rangerHull(number, vector): ranger
 * @e2 rangerHull(number, vector, vector): ranger
 */
export function rangerUpwards(distance: number, corner?: Vec, opposite?: Vec): Ranger {
  return rangerAlong(distance, entityPos(true), entityUp(true), corner, opposite);
}

/**
 * Casts for a distance in units from the chip. The skews x and y tilt the cast from the chip's up direction to its
 * local direction `vec(y, -x, 1)`.
 * @e2 ranger(number, number, number): ranger
 * @e2 rangerHull(number, number, number, vector): ranger
 * @e2 rangerHull(number, number, number, vector, vector): ranger
 */
export function rangerSkewed(distance: number, x: number, y: number, corner?: Vec, opposite?: Vec): Ranger {
  return rangerAlong(distance, entityPos(true), entityDirectionToWorld(true, new Vector(y, -x, 1)), corner, opposite);
}

/**
 * Casts for a distance in units from the chip. The angles x and y, in degrees, tilt the cast from the chip's up
 * direction towards its left and its back.
 * @e2 rangerAngle(number, number, number): ranger
 * @e2 rangerAngleHull(number, number, number, vector): ranger
 * @e2 rangerAngleHull(number, number, number, vector, vector): ranger
 */
export function rangerAngled(distance: number, x: number, y: number, corner?: Vec, opposite?: Vec): Ranger {
  const [tilt, swing] = [toRad(x), toRad(y)];
  const local = new Vector(-Math.cos(tilt) * Math.sin(swing), Math.sin(tilt), Math.cos(tilt) * Math.cos(swing));
  return rangerAlong(distance, entityPos(true), entityDirectionToWorld(true, local), corner, opposite);
}

/**
 * Casts for a distance in units, from an entity along its up direction.
 * @e2 ranger(entity, number): ranger
 */
export function rangerFromEntity(entity: Entity, distance: number): Ranger {
  if (!entityIsValid(entity)) return null;
  const from = entityPos(entity);
  return rangerCast(from, entityUp(entity).mul(distance).add(from), undefined, undefined, entityBody(entity));
}

/**
 * Sweeps the world-aligned box that encloses an entity, as if the entity's origin moved from one world point to
 * another.
 * @e2 rangerOffsetHull(entity, vector, vector): ranger
 */
export function rangerOfEntity(entity: Entity, from: Vec, to: Vec): Ranger {
  if (!requireEntity(entity)) return null;
  const [min, max] = entityWorldBox(entity).map((corner) => corner.sub(entityPos(entity)));
  return rangerCast(from.mul(1), to.mul(1), min, max, entityBody(entity));
}
