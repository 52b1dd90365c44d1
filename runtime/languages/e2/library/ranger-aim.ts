/** The ways to aim a ranger. A hull is a world-aligned box, given by its size or by two corners. */
import { type Entity, entityIsValid, physicsOf, wantedEntity } from "./entity";
import { entityWorldBox } from "./entity-box";
import { entityAxisOut, entityPos, entityUp } from "./entity-pose";
import { type Ranger, rangerCast } from "./ranger";
import { Vector } from "./values";

/**
 * Casts between two points in the world, as a ray or as a box of a size or between two corners.
 * @e2 rangerOffset(vector, vector): ranger
 * @e2 rangerOffsetHull(vector, vector, vector): ranger
 * @e2 rangerOffsetHull(vector, vector, vector, vector): ranger
 */
export function rangerBetween(from: Vec, to: Vec, corner?: Vec, opposite?: Vec): Ranger {
  return rangerCast(from.mul(1), to.mul(1), corner, opposite);
}

/**
 * Casts a distance from a point, along a direction in the world.
 * @e2 rangerOffset(number, vector, vector): ranger
 * @e2 rangerOffsetHull(number, vector, vector, vector): ranger
 * @e2 rangerOffsetHull(number, vector, vector, vector, vector): ranger
 */
export function rangerAlong(distance: number, from: Vec, direction: Vec, corner?: Vec, opposite?: Vec): Ranger {
  return rangerCast(from.mul(1), direction.normalized().mul(distance).add(from), corner, opposite);
}

/**
 * Casts along the chip's up, as a ray or as a box of a size or between two corners.
 * @e2 ranger(number): ranger
 * @e2 rangerHull(number, vector): ranger
 * @e2 rangerHull(number, vector, vector): ranger
 */
export function rangerUpwards(distance: number, corner?: Vec, opposite?: Vec): Ranger {
  return rangerAlong(distance, entityPos(true), entityUp(true), corner, opposite);
}

/**
 * Casts along the chip's up, with a skew.
 * @e2 ranger(number, number, number): ranger
 * @e2 rangerHull(number, number, number, vector): ranger
 * @e2 rangerHull(number, number, number, vector, vector): ranger
 */
export function rangerSkewed(distance: number, x: number, y: number, corner?: Vec, opposite?: Vec): Ranger {
  return rangerAlong(distance, entityPos(true), entityAxisOut(true, new Vector(y, -x, 1)), corner, opposite);
}

/**
 * Casts from the chip, at two angles from its up.
 * @e2 rangerAngle(number, number, number): ranger
 * @e2 rangerAngleHull(number, number, number, vector): ranger
 * @e2 rangerAngleHull(number, number, number, vector, vector): ranger
 */
export function rangerAngled(distance: number, x: number, y: number, corner?: Vec, opposite?: Vec): Ranger {
  const [tilt, swing] = [toRad(x), toRad(y)];
  const local = new Vector(-Math.cos(tilt) * Math.sin(swing), Math.sin(tilt), Math.cos(tilt) * Math.cos(swing));
  return rangerAlong(distance, entityPos(true), entityAxisOut(true, local), corner, opposite);
}

/**
 * Casts along an entity's up.
 * @e2 ranger(entity, number): ranger
 */
export function rangerFromEntity(entity: Entity, distance: number): Ranger {
  if (!entityIsValid(entity)) return null;
  const from = entityPos(entity);
  return rangerCast(from, entityUp(entity).mul(distance).add(from), undefined, undefined, physicsOf(entity));
}

/**
 * Sweeps the world-aligned box round an entity, taking its origin between two points.
 * @e2 rangerOffsetHull(entity, vector, vector): ranger
 */
export function rangerOfEntity(entity: Entity, from: Vec, to: Vec): Ranger {
  if (!wantedEntity(entity)) return null;
  const [min, max] = entityWorldBox(entity).map((corner) => corner.sub(entityPos(entity)));
  return rangerCast(from.mul(1), to.mul(1), min, max, physicsOf(entity));
}
