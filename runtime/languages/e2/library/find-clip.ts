/** Narrowing the last search's results. Each says how many are left. */
import { type Entity, entityIsValid, entityName } from "./entity";
import { entityModel } from "./entity-identity";
import { entityPos } from "./entity-pose";
import { boxesMeet, finding, foundEntities, orderedBox } from "./find";
import { findPatternTest, fitsFindPattern, foundClass } from "./find-filter";
import { entityOwner } from "./player-owner";
import type { List } from "./values";

function clipFound(keeps: (entity: Entity) => boolean): number {
  finding.results = foundEntities().filter(keeps);
  return finding.results.length;
}

function isInBox(entity: Entity, corner: Vec, opposite: Vec): boolean {
  const pos = entityPos(entity);
  return boxesMeet([pos, pos], orderedBox(corner, opposite));
}

/**
 * Keeps the results on the side of a plane that its normal points to. The plane is given by a point and that normal.
 * @e2 findClipToRegion(vector, vector): number
 */
export function findClipToRegion(origin: Vec, normal: Vec): number {
  return clipFound((each) => entityPos(each).sub(origin).dot(normal) > 0);
}

/**
 * Keeps only the results whose class fits a Lua pattern.
 * @e2 findClipToClass(string): number
 */
export function findClipToClass(pattern: string): number {
  const fits = findPatternTest([pattern.toLowerCase()]);
  return clipFound((each) => fits(foundClass(each)));
}

/**
 * Drops the results whose class fits a Lua pattern.
 * @e2 findClipFromClass(string): number
 */
export function findClipFromClass(pattern: string): number {
  const fits = findPatternTest([pattern.toLowerCase()]);
  return clipFound((each) => !fits(foundClass(each)));
}

/**
 * Keeps only the results whose model fits a Lua pattern.
 * @e2 findClipToModel(string): number
 */
export function findClipToModel(pattern: string): number {
  return clipFound((each) => fitsFindPattern(entityModel(each), pattern.toLowerCase()));
}

/**
 * Drops the results whose model fits a Lua pattern.
 * @e2 findClipFromModel(string): number
 */
export function findClipFromModel(pattern: string): number {
  return clipFound((each) => !fitsFindPattern(entityModel(each), pattern.toLowerCase()));
}

/**
 * Keeps only the results whose name, in small letters, fits a Lua pattern.
 * @e2 findClipToName(string): number
 */
export function findClipToName(pattern: string): number {
  return clipFound((each) => fitsFindPattern(entityName(each), pattern));
}

/**
 * Drops the results whose name, in small letters, fits a Lua pattern.
 * @e2 findClipFromName(string): number
 */
export function findClipFromName(pattern: string): number {
  return clipFound((each) => !fitsFindPattern(entityName(each), pattern));
}

/**
 * Keeps only the results whose origins are in a sphere.
 * @e2 findClipToSphere(vector, number): number
 */
export function findClipToSphere(centre: Vec, radius: number): number {
  return clipFound((each) => entityPos(each).distance(centre) <= radius);
}

/**
 * Drops the results whose origins are in a sphere.
 * @e2 findClipFromSphere(vector, number): number
 */
export function findClipFromSphere(centre: Vec, radius: number): number {
  return clipFound((each) => entityPos(each).distance(centre) > radius);
}

/**
 * Keeps only the results whose origins are in a box.
 * @e2 findClipToBox(vector, vector): number
 */
export function findClipToBox(corner: Vec, opposite: Vec): number {
  return clipFound((each) => isInBox(each, corner, opposite));
}

/**
 * Drops the results whose origins are in a box.
 * @e2 findClipFromBox(vector, vector): number
 */
export function findClipFromBox(corner: Vec, opposite: Vec): number {
  return clipFound((each) => !isInBox(each, corner, opposite));
}

/**
 * Keeps only one entity. It gives −1 for no entity.
 * @e2 findClipToEntity(entity): number
 */
export function findClipToEntity(entity: Entity): number {
  return entityIsValid(entity) ? clipFound((each) => each === entity) : -1;
}

/**
 * Drops one entity. It gives −1 for no entity.
 * @e2 findClipFromEntity(entity): number
 */
export function findClipFromEntity(entity: Entity): number {
  return entityIsValid(entity) ? clipFound((each) => each !== entity) : -1;
}

/**
 * Keeps only the results that are in an array.
 * @e2 findClipToEntities(array): number
 */
export function findClipToEntities(items: List): number {
  return clipFound((each) => items.includes(each));
}

/**
 * Drops the results that are in an array.
 * @e2 findClipFromEntities(array): number
 */
export function findClipFromEntities(items: List): number {
  return clipFound((each) => !items.includes(each));
}

/**
 * Keeps only the results that a player owns. It gives −1 for no entity.
 * @e2 findClipToPlayerProps(entity): number
 */
export function findClipToPlayerProps(whose: Entity): number {
  return entityIsValid(whose) ? clipFound((each) => entityOwner(each) === whose) : -1;
}

/**
 * Drops the results that a player owns. It gives −1 for no entity.
 * @e2 findClipFromPlayerProps(entity): number
 */
export function findClipFromPlayerProps(whose: Entity): number {
  return entityIsValid(whose) ? clipFound((each) => entityOwner(each) !== whose) : -1;
}
