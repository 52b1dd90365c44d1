/** Applies the blacklist and the whitelist to a search. */

import { idOfBody } from "../core/bridge";
import { recreatedAtEnd } from "../core/run";
import { type E2Array, type Entity, isEntityValue } from "../core/values";
import { bodyClass } from "../entity/body-info";
import { entityIsValid, entityName } from "../entity/entity";
import { entityClass, entityModel } from "../entity/identity";
import { allPlayers, entityOwner } from "../player/owner";
import { patternFind } from "../string/patterns";

export type FindList = Record<"entities" | "owners", Set<Entity>> & Record<"models" | "classes", Set<string>>;

function emptyFindList(): FindList {
  return { entities: new Set(), owners: new Set(), models: new Set(), classes: new Set() };
}

export const findBlacklist = recreatedAtEnd(emptyFindList);
export const findWhitelist = recreatedAtEnd(emptyFindList);

/** Matches the lowercased text against a Lua pattern in which `-` is a literal character. */
export function matchesFindPattern(text: string, pattern: string): boolean {
  const plain = text.toLowerCase();
  if (!/[$^%().[*+?]/.test(pattern)) return plain.includes(pattern);
  return patternFind(plain.replaceAll("-", "__"), pattern.replaceAll("-", "__")) > 0;
}

/** A faster `entityClass`, for an entity that is known to be valid. */
export function validEntityClass(entity: Entity): string {
  return typeof entity === "object" ? bodyClass(entity as Body) : entityClass(entity);
}

/**
 * Builds a predicate for "matches any of the patterns". A search meets few distinct strings, so results are memoised.
 */
export function findPatternPredicate(patterns: Iterable<string>): (text: string) => boolean {
  const cache = new Map<string, boolean>();
  return (text) => {
    if (!cache.has(text))
      cache.set(
        text,
        [...patterns].some((pattern) => matchesFindPattern(text, pattern)),
      );
    return cache.get(text) as boolean;
  };
}

function findListSize({ entities, owners, models, classes }: FindList): number {
  return entities.size + owners.size + models.size + classes.size;
}

/** Returns undefined for an empty list. */
function findListPredicate(list: FindList): ((entity: Entity) => boolean) | undefined {
  if (findListSize(list) === 0) return undefined;
  const { entities, owners, models, classes } = list;
  const [matchesClass, matchesModel] = [classes, models].map(findPatternPredicate);
  return (entity) =>
    entities.has(entity) ||
    (classes.size > 0 && matchesClass(validEntityClass(entity))) ||
    (models.size > 0 && matchesModel(entityModel(entity))) ||
    (owners.size > 0 && owners.has(entityOwner(entity)));
}

/** Keeps the entities that are not on the blacklist and, unless the whitelist is empty, are on the whitelist. */
export function applyFindLists(entities: Entity[]): Entity[] {
  const [isBlacklisted, isWhitelisted] = [findBlacklist, findWhitelist].map(findListPredicate);
  return isBlacklisted || isWhitelisted
    ? entities.filter((each) => !isBlacklisted?.(each) && (isWhitelisted?.(each) ?? true))
    : entities;
}

/** Keeps the ids whose class passes a test. `classes` is as in `FoundBodies`. */
export function idsWithClass(
  ids: number[],
  classes: Record<number, string>,
  keeps: (className: string) => boolean,
): number[] {
  const keepsProps = ids.length > 0 && keeps("prop_physics");
  if (Object.values(classes).every((className) => keeps(className) === keepsProps)) return keepsProps ? ids : [];
  return ids.filter((id) => (id in classes ? keeps(classes[id]) : keepsProps));
}

function listedBodyIds({ entities }: FindList): Set<number> {
  return new Set([...entities].flatMap((each) => (each && typeof each === "object" ? idOfBody(each as Body) : [])));
}

/** As `applyFindLists`, for the ids of bodies. Returns undefined if a list has models or owners, which ids do not tell. */
export function applyFindListsToIds(ids: number[], classes: Record<number, string>): number[] | undefined {
  const lists = [findBlacklist, findWhitelist];
  if (findListSize(findBlacklist) + findListSize(findWhitelist) === 0) return ids;
  if (lists.some(({ models, owners }) => models.size + owners.size > 0)) return undefined;
  const [isBlack, isWhite] = lists.map((list) => findPatternPredicate(list.classes));
  const [blackIds, whiteIds] = lists.map(listedBodyIds);
  const allowsAll = findListSize(findWhitelist) === 0;
  const kept = idsWithClass(
    ids,
    classes,
    (name) => !isBlack(name) && (allowsAll || whiteIds.size > 0 || isWhite(name)),
  );
  if (blackIds.size + whiteIds.size === 0) return kept;
  return kept.filter(
    (id) => !blackIds.has(id) && (whiteIds.size === 0 || whiteIds.has(id) || isWhite(classes[id] ?? "prop_physics")),
  );
}

export function playerNamed(substring: string): Entity {
  return allPlayers().find((each) => entityName(each).toLowerCase().includes(substring.toLowerCase())) ?? null;
}

/** An entity, an array of entities, or part of a player's name. */
export type EntitySelector = Entity | E2Array | string;

export function setListed(set: Set<Entity>, selector: EntitySelector, isListed: boolean): void {
  const args = Array.isArray(selector)
    ? selector.filter(isEntityValue)
    : [typeof selector === "string" ? playerNamed(selector) : selector];
  for (const each of args) {
    if (!isListed) set.delete(each);
    else if (entityIsValid(each)) set.add(each);
  }
  // Scripts often add each prop that they spawn and never remove one, so invalid entries are purged periodically.
  if (isListed && set.size % 128 === 127) for (const old of set) if (!entityIsValid(old)) set.delete(old);
}

/**
 * Does nothing: Tickchip hides no class from searches.
 * @e2 findAllowBlockedClasses(number)
 * @noEffect
 */
export function findUnblockClasses(): void {}
