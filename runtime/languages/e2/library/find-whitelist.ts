/** While the whitelist has anything, a search finds only what is on it. */
import { findWhitelist, markEntities, type Whom } from "./find-filter";

/**
 * Puts an entity, those in an array, or the player with this in its name on the whitelist.
 * @e2 findIncludeEntity(entity)
 * @e2 findIncludeEntities(array)
 * @e2 findIncludePlayer(entity)
 * @e2 findIncludePlayer(string)
 */
export function findIncludeEntities(whom: Whom): void {
  markEntities(findWhitelist.entities, whom, true);
}

/**
 * Puts all that a player owns on the whitelist.
 * @e2 findIncludePlayerProps(entity)
 * @e2 findIncludePlayerProps(string)
 */
export function findIncludeOwner(whom: Whom): void {
  markEntities(findWhitelist.owners, whom, true);
}

/**
 * Puts a Lua pattern for models on the whitelist.
 * @e2 findIncludeModel(string)
 */
export function findIncludeModel(pattern: string): void {
  findWhitelist.models.add(pattern.toLowerCase());
}

/**
 * Puts a Lua pattern for classes on the whitelist.
 * @e2 findIncludeClass(string)
 */
export function findIncludeClass(pattern: string): void {
  findWhitelist.classes.add(pattern.toLowerCase());
}

/**
 * Takes an entity, those in an array, or the player with this in its name off the whitelist.
 * @e2 findDisallowEntity(entity)
 * @e2 findDisallowEntities(array)
 * @e2 findDisallowPlayer(entity)
 * @e2 findDisallowPlayer(string)
 */
export function findDisallowEntities(whom: Whom): void {
  markEntities(findWhitelist.entities, whom, false);
}

/**
 * Takes all that a player owns off the whitelist.
 * @e2 findDisallowPlayerProps(entity)
 * @e2 findDisallowPlayerProps(string)
 */
export function findDisallowOwner(whom: Whom): void {
  markEntities(findWhitelist.owners, whom, false);
}

/**
 * Takes a Lua pattern for models off the whitelist.
 * @e2 findDisallowModel(string)
 */
export function findDisallowModel(pattern: string): void {
  findWhitelist.models.delete(pattern.toLowerCase());
}

/**
 * Takes a Lua pattern for classes off the whitelist.
 * @e2 findDisallowClass(string)
 */
export function findDisallowClass(pattern: string): void {
  findWhitelist.classes.delete(pattern.toLowerCase());
}

/**
 * Empties the whitelist.
 * @e2 findClearWhiteList()
 */
export function findClearWhitelist(): void {
  for (const set of Object.values(findWhitelist)) set.clear();
}

/**
 * Takes all entities off the whitelist.
 * @e2 findClearWhiteEntityList()
 */
export function findClearWhiteEntities(): void {
  findWhitelist.entities.clear();
}

/**
 * Takes all owners off the whitelist.
 * @e2 findClearWhitePlayerPropList()
 */
export function findClearWhiteOwners(): void {
  findWhitelist.owners.clear();
}

/**
 * Takes all models off the whitelist.
 * @e2 findClearWhiteModelList()
 */
export function findClearWhiteModels(): void {
  findWhitelist.models.clear();
}

/**
 * Takes all classes off the whitelist.
 * @e2 findClearWhiteClassList()
 */
export function findClearWhiteClasses(): void {
  findWhitelist.classes.clear();
}
