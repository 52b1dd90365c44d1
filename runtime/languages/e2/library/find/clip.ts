/** Filters on the last search's results. */
import type { E2Array, Entity } from "../core/values";
import { entityIsValid, entityName } from "../entity/entity";
import { entityModel } from "../entity/identity";
import { entityPos } from "../entity/pose";
import { entityOwner } from "../player/owner";
import { findPatternPredicate, idsWithClass, matchesFindPattern, validEntityClass } from "./filter";
import {
  boxesOverlap,
  clipByOrigin,
  type Found,
  findState,
  foundEntities,
  orderedBox,
  type Region,
  setFound,
  validFound,
} from "./find";

function filterResults(keep: (entity: Entity) => boolean): number {
  return setFound(foundEntities().filter(keep));
}

function keepFound(found: Found): number {
  findState.found = found;
  return found.entities.length + found.ids.length;
}

function filterByOrigin(region: Region, isInside: boolean, keep: (entity: Entity) => boolean): number {
  return keepFound(clipByOrigin(validFound(), region, isInside, keep));
}

function filterByClass(pattern: string, isKept: boolean): number {
  const matches = findPatternPredicate([pattern.toLowerCase()]);
  const { entities, ids, classes } = validFound();
  return keepFound({
    entities: entities.filter((each) => matches(validEntityClass(each)) === isKept),
    ids: idsWithClass(ids, classes, (className) => matches(className) === isKept),
    classes,
  });
}

function isInBox(entity: Entity, corner: Vec, opposite: Vec): boolean {
  const pos = entityPos(entity);
  return boxesOverlap([pos, pos], orderedBox(corner, opposite));
}

/**
 * Keeps the results on the side of a plane that its normal points to. The plane is given by a point and that normal.
 * Returns the number of results left.
 * @e2 findClipToRegion(vector, vector): number
 */
export function findClipToRegion(origin: Vec, normal: Vec): number {
  return filterByOrigin(["halfSpace", origin, normal, 0], true, (each) => entityPos(each).sub(origin).dot(normal) > 0);
}

/**
 * Keeps the results whose class matches a Lua pattern. Returns the number of results left.
 * @e2 findClipToClass(string): number
 */
export function findClipToClass(pattern: string): number {
  return filterByClass(pattern, true);
}

/**
 * Removes the results whose class matches a Lua pattern. Returns the number of results left.
 * @e2 findClipFromClass(string): number
 */
export function findClipFromClass(pattern: string): number {
  return filterByClass(pattern, false);
}

/**
 * Keeps the results whose model matches a Lua pattern. Returns the number of results left.
 * @e2 findClipToModel(string): number
 */
export function findClipToModel(pattern: string): number {
  return filterResults((each) => matchesFindPattern(entityModel(each), pattern.toLowerCase()));
}

/**
 * Removes the results whose model matches a Lua pattern. Returns the number of results left.
 * @e2 findClipFromModel(string): number
 */
export function findClipFromModel(pattern: string): number {
  return filterResults((each) => !matchesFindPattern(entityModel(each), pattern.toLowerCase()));
}

/**
 * Keeps the results whose name, in lowercase, matches a Lua pattern. Returns the number of results left.
 * @e2 findClipToName(string): number
 */
export function findClipToName(pattern: string): number {
  return filterResults((each) => matchesFindPattern(entityName(each), pattern));
}

/**
 * Removes the results whose name, in lowercase, matches a Lua pattern. Returns the number of results left.
 * @e2 findClipFromName(string): number
 */
export function findClipFromName(pattern: string): number {
  return filterResults((each) => !matchesFindPattern(entityName(each), pattern));
}

/**
 * Keeps the results whose origin is inside a sphere. Returns the number of results left.
 * @e2 findClipToSphere(vector, number): number
 */
export function findClipToSphere(centre: Vec, radius: number): number {
  return filterByOrigin(["sphere", centre, centre, radius], true, (each) => entityPos(each).distance(centre) <= radius);
}

/**
 * Removes the results whose origin is inside a sphere. Returns the number of results left.
 * @e2 findClipFromSphere(vector, number): number
 */
export function findClipFromSphere(centre: Vec, radius: number): number {
  return filterByOrigin(["sphere", centre, centre, radius], false, (each) => entityPos(each).distance(centre) > radius);
}

/**
 * Keeps the results whose origin is inside the box between two corners. Returns the number of results left.
 * @e2 findClipToBox(vector, vector): number
 */
export function findClipToBox(corner: Vec, opposite: Vec): number {
  return filterByOrigin(["box", ...orderedBox(corner, opposite), 0], true, (each) => isInBox(each, corner, opposite));
}

/**
 * Removes the results whose origin is inside the box between two corners. Returns the number of results left.
 * @e2 findClipFromBox(vector, vector): number
 */
export function findClipFromBox(corner: Vec, opposite: Vec): number {
  return filterByOrigin(["box", ...orderedBox(corner, opposite), 0], false, (each) => !isInBox(each, corner, opposite));
}

/**
 * Removes every result but this entity. Returns the number of results left, or −1 if the entity is invalid.
 * @e2 findClipToEntity(entity): number
 */
export function findClipToEntity(entity: Entity): number {
  return entityIsValid(entity) ? filterResults((each) => each === entity) : -1;
}

/**
 * Removes this entity from the results. Returns the number of results left, or −1 if the entity is invalid.
 * @e2 findClipFromEntity(entity): number
 */
export function findClipFromEntity(entity: Entity): number {
  return entityIsValid(entity) ? filterResults((each) => each !== entity) : -1;
}

/**
 * Keeps the results that are in an array. Returns the number of results left.
 * @e2 findClipToEntities(array): number
 */
export function findClipToEntities(items: E2Array): number {
  return filterResults((each) => items.includes(each));
}

/**
 * Removes the results that are in an array. Returns the number of results left.
 * @e2 findClipFromEntities(array): number
 */
export function findClipFromEntities(items: E2Array): number {
  return filterResults((each) => !items.includes(each));
}

/**
 * Keeps the results that a player owns. Returns the number of results left, or −1 if the player is invalid.
 * @e2 findClipToPlayerProps(entity): number
 */
export function findClipToPlayerProps(player: Entity): number {
  return entityIsValid(player) ? filterResults((each) => entityOwner(each) === player) : -1;
}

/**
 * Removes the results that a player owns. Returns the number of results left, or −1 if the player is invalid.
 * @e2 findClipFromPlayerProps(entity): number
 */
export function findClipFromPlayerProps(player: Entity): number {
  return entityIsValid(player) ? filterResults((each) => entityOwner(each) !== player) : -1;
}
