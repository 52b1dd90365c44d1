/** The lists that decide what a search may find. */

import { type Entity, entityIsValid, entityName, isEntityValue } from "./entity";
import { entityClass, entityModel } from "./entity-identity";
import { bodyClass } from "./entity-measures";
import { allPlayers, entityOwner } from "./player-owner";
import { freshAtEnd } from "./run";
import { patternFind } from "./string-patterns";
import type { List } from "./values";

export type FindList = Record<"entities" | "owners", Set<Entity>> & Record<"models" | "classes", Set<string>>;

function emptyFindList(): FindList {
  return { entities: new Set(), owners: new Set(), models: new Set(), classes: new Set() };
}

export const findBlacklist = freshAtEnd(emptyFindList);
export const findWhitelist = freshAtEnd(emptyFindList);

/** By a Lua pattern, in which a dash is only a dash. */
export function fitsFindPattern(text: string, pattern: string): boolean {
  const plain = text.toLowerCase();
  if (!/[$^%().[*+?]/.test(pattern)) return plain.includes(pattern);
  return patternFind(plain.replaceAll("-", "__"), pattern.replaceAll("-", "__")) > 0;
}

/** For an entity that is known to be there. */
export function foundClass(entity: Entity): string {
  return typeof entity === "object" ? bodyClass(entity as Body) : entityClass(entity);
}

/** Whether a text fits any of the patterns. A search meets few different texts, so it keeps its verdicts. */
export function findPatternTest(patterns: Iterable<string>): (text: string) => boolean {
  const verdicts = new Map<string, boolean>();
  return (text) => {
    if (!verdicts.has(text))
      verdicts.set(
        text,
        [...patterns].some((pattern) => fitsFindPattern(text, pattern)),
      );
    return verdicts.get(text) as boolean;
  };
}

/** Nothing, for a list that is empty. */
function findListTest({ entities, owners, models, classes }: FindList): ((entity: Entity) => boolean) | undefined {
  if (entities.size + owners.size + models.size + classes.size === 0) return undefined;
  const [fitsClass, fitsModel] = [classes, models].map(findPatternTest);
  return (entity) =>
    entities.has(entity) ||
    (classes.size > 0 && fitsClass(foundClass(entity))) ||
    (models.size > 0 && fitsModel(entityModel(entity))) ||
    (owners.size > 0 && owners.has(entityOwner(entity)));
}

/** Those that are not on the blacklist, and are on the whitelist if it has anything. */
export function passingFindLists(entities: Entity[]): Entity[] {
  const [bars, picks] = [findBlacklist, findWhitelist].map(findListTest);
  return bars || picks ? entities.filter((each) => !bars?.(each) && (picks?.(each) ?? true)) : entities;
}

export function playerNamed(part: string): Entity {
  return allPlayers().find((each) => entityName(each).toLowerCase().includes(part.toLowerCase())) ?? null;
}

/** An entity, an array of them, or a part of a player's name. */
export type Whom = Entity | List | string;

export function markEntities(set: Set<Entity>, whom: Whom, listed: boolean): void {
  const given = Array.isArray(whom)
    ? whom.filter(isEntityValue)
    : [typeof whom === "string" ? playerNamed(whom) : whom];
  for (const each of given) {
    if (!listed) set.delete(each);
    else if (entityIsValid(each)) set.add(each);
  }
  // Scripts list each prop that they spawn, and never take one off.
  if (listed && set.size % 128 === 127) for (const old of set) if (!entityIsValid(old)) set.delete(old);
}

/**
 * Does nothing: no class is hidden from searches here.
 * @e2 findAllowBlockedClasses(number)
 */
export function findUnblockClasses(): void {}
