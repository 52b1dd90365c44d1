/** What a search leaves out. */
import { findBlacklist, markEntities, type Whom } from "./find-filter";

/**
 * Puts an entity, those in an array, or the player with this in its name on the blacklist.
 * @e2 findExcludeEntity(entity)
 * @e2 findExcludeEntities(array)
 * @e2 findExcludePlayer(entity)
 * @e2 findExcludePlayer(string)
 */
export function findExcludeEntities(whom: Whom): void {
  markEntities(findBlacklist.entities, whom, true);
}

/**
 * Puts all that a player owns on the blacklist.
 * @e2 findExcludePlayerProps(entity)
 * @e2 findExcludePlayerProps(string)
 */
export function findExcludeOwner(whom: Whom): void {
  markEntities(findBlacklist.owners, whom, true);
}

/**
 * Puts a Lua pattern for models on the blacklist.
 * @e2 findExcludeModel(string)
 */
export function findExcludeModel(pattern: string): void {
  findBlacklist.models.add(pattern.toLowerCase());
}

/**
 * Puts a Lua pattern for classes on the blacklist.
 * @e2 findExcludeClass(string)
 */
export function findExcludeClass(pattern: string): void {
  findBlacklist.classes.add(pattern.toLowerCase());
}

/**
 * Takes an entity, those in an array, or the player with this in its name off the blacklist.
 * @e2 findAllowEntity(entity)
 * @e2 findAllowEntities(array)
 * @e2 findAllowPlayer(entity)
 * @e2 findAllowPlayer(string)
 */
export function findAllowEntities(whom: Whom): void {
  markEntities(findBlacklist.entities, whom, false);
}

/**
 * Takes all that a player owns off the blacklist.
 * @e2 findAllowPlayerProps(entity)
 * @e2 findAllowPlayerProps(string)
 */
export function findAllowOwner(whom: Whom): void {
  markEntities(findBlacklist.owners, whom, false);
}

/**
 * Takes a Lua pattern for models off the blacklist.
 * @e2 findAllowModel(string)
 */
export function findAllowModel(pattern: string): void {
  findBlacklist.models.delete(pattern.toLowerCase());
}

/**
 * Takes a Lua pattern for classes off the blacklist.
 * @e2 findAllowClass(string)
 */
export function findAllowClass(pattern: string): void {
  findBlacklist.classes.delete(pattern.toLowerCase());
}

/**
 * Empties the blacklist.
 * @e2 findClearBlackList()
 */
export function findClearBlacklist(): void {
  for (const set of Object.values(findBlacklist)) set.clear();
}

/**
 * Takes all entities off the blacklist.
 * @e2 findClearBlackEntityList()
 */
export function findClearBlackEntities(): void {
  findBlacklist.entities.clear();
}

/**
 * Takes all owners off the blacklist.
 * @e2 findClearBlackPlayerPropList()
 */
export function findClearBlackOwners(): void {
  findBlacklist.owners.clear();
}

/**
 * Takes all models off the blacklist.
 * @e2 findClearBlackModelList()
 */
export function findClearBlackModels(): void {
  findBlacklist.models.clear();
}

/**
 * Takes all classes off the blacklist.
 * @e2 findClearBlackClassList()
 */
export function findClearBlackClasses(): void {
  findBlacklist.classes.clear();
}
